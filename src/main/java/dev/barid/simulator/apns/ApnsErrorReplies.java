package dev.barid.simulator.apns;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.time.Instant;
import tools.jackson.databind.node.ObjectNode;

/** Apple's error replies: each reason with its HTTP status. */
final class ApnsErrorReplies {
    private ApnsErrorReplies() {}

    static SimulatedReply of(String reason, Instant at) {
        int status = switch (reason) {
            case "ExpiredProviderToken", "InvalidProviderToken", "MissingProviderToken", "Forbidden" -> 403;
            case "UnrelatedKeyIdInToken", "BadEnvironmentKeyIdInToken" -> 403;
            case "BadCertificate", "BadCertificateEnvironment" -> 403;
            case "BadPath" -> 404;
            case "MethodNotAllowed" -> 405;
            case "Unregistered", "ExpiredToken" -> 410;
            case "PayloadTooLarge" -> 413;
            case "TooManyRequests", "TooManyProviderTokenUpdates" -> 429;
            case "InternalServerError" -> 500;
            case "ServiceUnavailable", "Shutdown" -> 503;
            default -> 400;
        };
        ObjectNode body = AnyJson.object().put("reason", reason);
        return SimulatedReply.json(status, status == 410 ? body.put("timestamp", at.toEpochMilli()) : body);
    }

    /** Apple's reply to a throttled call, a refused login or a server error. */
    static SimulatedReply forStatus(int status, Instant at) {
        return switch (status) {
            case 401 -> of("InvalidProviderToken", at);
            case 429 -> of("TooManyRequests", at);
            case 500 -> of("InternalServerError", at);
            case 503 -> of("ServiceUnavailable", at);
            default -> SimulatedReply.gatewayPage(status);
        };
    }
}
