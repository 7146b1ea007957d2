package dev.barid.simulator.twilio;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Twilio's errors, each with its code and HTTP status, and the replies that carry them. */
enum TwilioError {
    BAD_PARAMETER(20001, 400, "A parameter is malformed or out of range"),
    BAD_CREDENTIALS(20003, 401, "These credentials do not open this account"),
    METHOD_NOT_ALLOWED(20004, 405, "This resource does not take that method"),
    ACCOUNT_INACTIVE(20005, 400, "The account is not active"),
    NOT_FOUND(20404, 404, "There is no such resource"),
    TOO_MANY_REQUESTS(20429, 429, "Too many requests"),
    INTERNAL_ERROR(20500, 500, "Internal error"),
    UNAVAILABLE(20503, 503, "The service is unavailable"),
    BAD_TO(21211, 400, "To is not a valid phone number"),
    BAD_FROM(21212, 400, "From is not a phone number, short code or sender name"),
    TO_EQUALS_FROM(21266, 400, "To and From are the same"),
    NO_BODY(21602, 400, "Body is missing"),
    NO_FROM(21603, 400, "From and MessagingServiceSid are both missing"),
    NO_TO(21604, 400, "To is missing, or the request is not form-encoded"),
    BAD_CALLBACK(21609, 400, "StatusCallback is not an HTTP URL with a valid host name"),
    OPTED_OUT(21610, 400, "The recipient has opted out"),
    BODY_TOO_LONG(21617, 400, "Body is over 1600 characters"),
    NO_SUCH_SERVICE(21701, 400, "There is no such Messaging Service"),
    FILTERED(30007, 400, "The carrier filtered the message"),
    VALIDITY_ENDED(30036, 400, "The validity period ended while the message was queued");

    final int code;
    private final int status;
    private final String meaning;

    TwilioError(int code, int status, String meaning) {
        this.code = code;
        this.status = status;
        this.meaning = meaning;
    }

    SimulatedReply reply() {
        return reply(code, status);
    }

    static String meaningOf(int code) {
        return find(error -> error.code == code).map(error -> error.meaning).orElse("Simulated error " + code);
    }

    /** A code that is not listed here gets a 400. */
    static SimulatedReply forCode(int code) {
        int status =
                find(error -> error.code == code).map(error -> error.status).orElse(400);
        return reply(code, status);
    }

    /** The reply for the status 401, 404, 405, 429 or 5xx. */
    static SimulatedReply forStatus(int status) {
        TwilioError usual = find(error -> error.status == status).orElse(INTERNAL_ERROR);
        return status == 502 || status == 504 ? SimulatedReply.gatewayPage(status) : reply(usual.code, status);
    }

    private static Optional<TwilioError> find(Predicate<TwilioError> wanted) {
        return Stream.of(values()).filter(wanted).findFirst();
    }

    private static SimulatedReply reply(int code, int status) {
        ObjectNode error = AnyJson.object()
                .put("code", code)
                .put("message", meaningOf(code))
                .put("more_info", "https://www.twilio.com/docs/errors/" + code)
                .put("status", status);
        return SimulatedReply.json(status, error);
    }
}
