package dev.barid.simulator.vonage;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Vonage's problem documents. The code is the fragment of {@code type}: a number or a name. */
final class VonageErrorReplies {
    static final int BAD_SENDER = 1120;
    static final int FILTERED = 1210;
    static final int OPTED_OUT = 1240;

    // Vonage's own samples use these codes in replies, although in a receipt both mean something else.
    private static final int RATE_LIMIT_HIT = 1010;
    private static final int INVALID_PARAMS = 1150;

    private static final String TYPE = "https://developer.vonage.com/api-errors/messages#";

    private VonageErrorReplies() {}

    static SimulatedReply forStatus(int status) {
        return switch (status) {
            case 401 -> reply(status, "unauthorized", "Unauthorized", "These credentials do not open this account");
            case 402 -> reply(status, "low-balance", "Low balance", "The account cannot pay for this message");
            case 404 -> reply(status, "not-found", "Not found", "There is no such resource");
            case 405 -> reply(status, "wrong-verb", "Method not allowed", "This resource takes only POST");
            case 429 -> reply(status, RATE_LIMIT_HIT, "Rate Limit Hit", "Too many requests");
            case 502, 504 -> SimulatedReply.gatewayPage(status);
            default -> reply(status, "internal-error", "Internal error", "The request could not be served");
        };
    }

    static SimulatedReply notJson() {
        return reply(422, "invalid-json", "Invalid JSON", "The body must be a JSON object, sent as application/json");
    }

    static SimulatedReply unprocessable(int code) {
        return reply(422, code, "Unprocessable", "Simulated error " + code);
    }

    static SimulatedReply badSender() {
        return invalid(
                BAD_SENDER, "Invalid sender", Map.of("from", "must be digits, or a name of up to 11 characters"));
    }

    static SimulatedReply invalidParameters(Map<String, String> reasonsByName) {
        return invalid(INVALID_PARAMS, "Invalid params", reasonsByName);
    }

    /** A receipt's {@code error}, whose title is the code itself. */
    static ObjectNode inReceipt(int code) {
        return problem(code, "Simulated error " + code).put("title", code);
    }

    private static SimulatedReply invalid(int code, String title, Map<String, String> reasonsByName) {
        ObjectNode problem = problem(code, "See invalid_parameters").put("title", title);
        ArrayNode parameters = problem.putArray("invalid_parameters");
        reasonsByName.forEach(
                (name, reason) -> parameters.addObject().put("name", name).put("reason", reason));
        return SimulatedReply.json(422, problem);
    }

    private static SimulatedReply reply(int status, Object code, String title, String detail) {
        return SimulatedReply.json(status, problem(code, detail).put("title", title));
    }

    private static ObjectNode problem(Object code, String detail) {
        return AnyJson.object()
                .put("type", TYPE + code)
                .put("detail", detail)
                .put("instance", UUID.randomUUID().toString());
    }
}
