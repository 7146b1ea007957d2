package dev.barid.simulator.fcm;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Google's error bodies, in each shape that FCM is known to answer with. */
final class FcmErrorReplies {
    private static final String TYPE = "type.googleapis.com/";
    private static final String BAD_TOKEN = "The registration token is not a valid FCM registration token";
    private static final String BAD_ARGUMENT = "Request contains an invalid argument.";

    /** By name. The device token {@code fail-<name>} forces that error. */
    private static final Map<String, SimulatedReply> NAMED = Map.ofEntries(
            Map.entry("unregistered", error(404, "NOT_FOUND", "Requested entity was not found.", fcm("UNREGISTERED"))),
            Map.entry("not-found", error(404, "NOT_FOUND", "Requested entity was not found.")),
            Map.entry("bad-token", error(400, "INVALID_ARGUMENT", BAD_TOKEN, fcm("INVALID_ARGUMENT"))),
            Map.entry("bad-token-field", badField("message.token")),
            Map.entry("bad-data", badField("message.data[0].value")),
            Map.entry("invalid-argument", error(400, "INVALID_ARGUMENT", BAD_ARGUMENT, fcm("INVALID_ARGUMENT"))),
            Map.entry("too-big", error(400, "INVALID_ARGUMENT", "Message is too big.")),
            Map.entry(
                    "sender-id-mismatch",
                    error(403, "PERMISSION_DENIED", "SenderId mismatch", fcm("SENDER_ID_MISMATCH"))),
            Map.entry("permission-denied", error(403, "PERMISSION_DENIED", "Permission denied on the project.")),
            Map.entry(
                    "third-party-auth",
                    error(
                            401,
                            "UNAUTHENTICATED",
                            "Auth error from APNS or Web Push Service",
                            fcm("THIRD_PARTY_AUTH_ERROR"))),
            Map.entry(
                    "apns-auth",
                    error(401, "UNAUTHENTICATED", "Auth error from APNS or Web Push Service", fcm("APNS_AUTH_ERROR"))),
            Map.entry(
                    "unauthenticated",
                    error(401, "UNAUTHENTICATED", "Request had invalid authentication credentials.")),
            Map.entry("project-quota", overQuota("project", "Message rate exceeded")),
            Map.entry("device-quota", overQuota("device", "Device message rate exceeded")),
            Map.entry(
                    "unavailable",
                    error(503, "UNAVAILABLE", "The service is currently unavailable.", fcm("UNAVAILABLE"))),
            Map.entry("internal", error(500, "INTERNAL", "Internal error encountered.", fcm("INTERNAL"))),
            Map.entry("unspecified", error(409, "ABORTED", "The operation was aborted.", fcm("UNSPECIFIED_ERROR"))),
            Map.entry("bad-gateway", SimulatedReply.gatewayPage(502)),
            Map.entry("gateway-timeout", SimulatedReply.gatewayPage(504)));

    private FcmErrorReplies() {}

    static Optional<SimulatedReply> find(String name) {
        return Optional.ofNullable(NAMED.get(name));
    }

    static SimulatedReply named(String name) {
        return find(name).orElseThrow();
    }

    static SimulatedReply serverError(int status) {
        return switch (status) {
            case 500 -> named("internal");
            case 503 -> named("unavailable");
            default -> SimulatedReply.gatewayPage(status);
        };
    }

    static SimulatedReply badField(String field) {
        ObjectNode detail = detail("google.rpc.BadRequest");
        detail.putArray("fieldViolations").addObject().put("field", field).put("description", "Invalid value");
        return error(400, "INVALID_ARGUMENT", BAD_ARGUMENT, detail, fcm("INVALID_ARGUMENT"));
    }

    private static SimulatedReply overQuota(String subject, String description) {
        ObjectNode detail = detail("google.rpc.QuotaFailure");
        detail.putArray("violations").addObject().put("subject", subject).put("description", description);
        return error(429, "RESOURCE_EXHAUSTED", "Quota exceeded.", detail, fcm("QUOTA_EXCEEDED"));
    }

    private static ObjectNode fcm(String code) {
        return detail("google.firebase.fcm.v1.FcmError").put("errorCode", code);
    }

    private static ObjectNode detail(String type) {
        return AnyJson.object().put("@type", TYPE + type);
    }

    private static SimulatedReply error(int code, String status, String message, ObjectNode... details) {
        ObjectNode body = AnyJson.object();
        ObjectNode error = body.putObject("error")
                .put("code", code)
                .put("message", message)
                .put("status", status);
        if (details.length > 0) {
            error.putArray("details").addAll(List.of(details));
        }
        return SimulatedReply.json(code, body);
    }
}
