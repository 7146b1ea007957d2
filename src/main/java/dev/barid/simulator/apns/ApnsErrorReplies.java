package dev.barid.simulator.apns;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Apple's error replies: each reason with its HTTP status. */
final class ApnsErrorReplies {
    private static final Map<Integer, List<String>> REASONS = Map.of(
            400,
                    List.of(
                            "BadDeviceToken",
                            "DeviceTokenNotForTopic",
                            "BadCollapseId",
                            "BadExpirationDate",
                            "BadMessageId",
                            "BadPriority",
                            "InvalidPushType",
                            "DuplicateHeaders",
                            "MissingDeviceToken",
                            "PayloadEmpty",
                            "BadTopic",
                            "MissingTopic",
                            "TopicDisallowed",
                            "IdleTimeout"),
            403,
                    List.of(
                            "ExpiredProviderToken",
                            "UnrelatedKeyIdInToken",
                            "InvalidProviderToken",
                            "MissingProviderToken",
                            "BadEnvironmentKeyIdInToken",
                            "BadCertificate",
                            "BadCertificateEnvironment",
                            "Forbidden"),
            404, List.of("BadPath"),
            405, List.of("MethodNotAllowed"),
            410, List.of("Unregistered", "ExpiredToken"),
            413, List.of("PayloadTooLarge"),
            429, List.of("TooManyRequests", "TooManyProviderTokenUpdates"),
            500, List.of("InternalServerError"),
            503, List.of("ServiceUnavailable", "Shutdown"));

    private ApnsErrorReplies() {}

    /** A reason that Apple does not have gets a 400. */
    static SimulatedReply of(String reason, Instant at) {
        int status = REASONS.entrySet().stream()
                .filter(row -> row.getValue().contains(reason))
                .mapToInt(Map.Entry::getKey)
                .findFirst()
                .orElse(400);
        ObjectNode body = AnyJson.object().put("reason", reason);
        return SimulatedReply.json(status, status == 410 ? body.put("timestamp", at.toEpochMilli()) : body);
    }

    static SimulatedReply serverError(int status, Instant at) {
        return switch (status) {
            case 500 -> of("InternalServerError", at);
            case 503 -> of("ServiceUnavailable", at);
            default -> SimulatedReply.gatewayPage(status);
        };
    }
}
