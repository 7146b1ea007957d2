package dev.barid.simulator.aftership;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import tools.jackson.databind.node.ObjectNode;

/** The {@code meta} and {@code data} of every reply. */
final class AfterShipEnvelope {
    private AfterShipEnvelope() {}

    static SimulatedReply success(int status, ObjectNode data) {
        return reply(status, AnyJson.object().put("code", status), data);
    }

    static SimulatedReply serverError(int status) {
        return error(status, status, "Something went wrong.", AnyJson.object());
    }

    static SimulatedReply error(int status, int code, String message, ObjectNode data) {
        String type = switch (status) {
            case 400 -> "BadRequest";
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "NotFound";
            case 429 -> "TooManyRequests";
            default -> "InternalError";
        };
        return reply(
                status,
                AnyJson.object().put("code", code).put("message", message).put("type", type),
                data);
    }

    private static SimulatedReply reply(int status, ObjectNode meta, ObjectNode data) {
        return SimulatedReply.json(status, AnyJson.object().set("meta", meta).set("data", data));
    }
}
