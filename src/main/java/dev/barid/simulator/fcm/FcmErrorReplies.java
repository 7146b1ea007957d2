package dev.barid.simulator.fcm;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Google's error bodies, in each shape that FCM is known to answer with. */
final class FcmErrorReplies {
    private static final String TYPE = "type.googleapis.com/";
    private static final String BAD_TOKEN = "The registration token is not a valid FCM registration token";
    private static final String BAD_ARGUMENT = "Request contains an invalid argument.";
    private static final String THIRD_PARTY_AUTH = "Auth error from APNS or Web Push Service";

    private FcmErrorReplies() {}

    /** The device token {@code fail-<name>} forces the error of that name. */
    static Optional<SimulatedReply> find(String name) {
        SimulatedReply reply = switch (name) {
            case "unregistered" -> error(404, "NOT_FOUND", "Requested entity was not found.", fcm("UNREGISTERED"));
            case "not-found" -> forStatus(404);
            case "bad-token" -> error(400, "INVALID_ARGUMENT", BAD_TOKEN, fcm("INVALID_ARGUMENT"));
            case "bad-token-field" -> badField("message.token");
            case "bad-data" -> badField("message.data[0].value");
            case "invalid-argument" -> error(400, "INVALID_ARGUMENT", BAD_ARGUMENT, fcm("INVALID_ARGUMENT"));
            case "too-big" -> error(400, "INVALID_ARGUMENT", "Message is too big.");
            case "sender-id-mismatch" ->
                error(403, "PERMISSION_DENIED", "SenderId mismatch", fcm("SENDER_ID_MISMATCH"));
            case "permission-denied" -> error(403, "PERMISSION_DENIED", "Permission denied on the project.");
            case "third-party-auth" -> error(401, "UNAUTHENTICATED", THIRD_PARTY_AUTH, fcm("THIRD_PARTY_AUTH_ERROR"));
            case "apns-auth" -> error(401, "UNAUTHENTICATED", THIRD_PARTY_AUTH, fcm("APNS_AUTH_ERROR"));
            case "unauthenticated" -> forStatus(401);
            case "project-quota" -> forStatus(429);
            case "device-quota" -> overQuota("device", "Device message rate exceeded");
            case "unavailable" -> forStatus(503);
            case "internal" -> forStatus(500);
            case "unspecified" -> error(409, "ABORTED", "The operation was aborted.", fcm("UNSPECIFIED_ERROR"));
            case "bad-gateway" -> forStatus(502);
            case "gateway-timeout" -> forStatus(504);
            default -> null;
        };
        return Optional.ofNullable(reply);
    }

    static SimulatedReply forStatus(int status) {
        return switch (status) {
            case 401 -> error(status, "UNAUTHENTICATED", "Request had invalid authentication credentials.");
            case 404 -> error(status, "NOT_FOUND", "Requested entity was not found.");
            case 429 -> overQuota("project", "Message rate exceeded");
            case 500 -> error(status, "INTERNAL", "Internal error encountered.", fcm("INTERNAL"));
            case 503 -> error(status, "UNAVAILABLE", "The service is currently unavailable.", fcm("UNAVAILABLE"));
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
