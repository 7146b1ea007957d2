package dev.barid.simulator.twilio;

import static java.util.Map.entry;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Twilio's error codes, and the replies that carry them. */
final class TwilioErrorReplies {
    static final int BAD_PARAMETER = 20001;
    static final int BAD_CREDENTIALS = 20003;
    static final int METHOD_NOT_ALLOWED = 20004;
    static final int ACCOUNT_INACTIVE = 20005;
    static final int NOT_FOUND = 20404;
    static final int TOO_MANY_REQUESTS = 20429;
    static final int INTERNAL_ERROR = 20500;
    static final int UNAVAILABLE = 20503;
    static final int BAD_TO = 21211;
    static final int BAD_FROM = 21212;
    static final int TO_EQUALS_FROM = 21266;
    static final int NO_BODY = 21602;
    static final int NO_FROM = 21603;
    static final int NO_TO = 21604;
    static final int BAD_CALLBACK = 21609;
    static final int OPTED_OUT = 21610;
    static final int BODY_TOO_LONG = 21617;
    static final int NO_SUCH_SERVICE = 21701;
    static final int FILTERED = 30007;

    private static final Map<Integer, String> MEANINGS = Map.ofEntries(
            entry(BAD_PARAMETER, "A parameter is malformed or out of range"),
            entry(BAD_CREDENTIALS, "These credentials do not open this account"),
            entry(METHOD_NOT_ALLOWED, "This resource does not take that method"),
            entry(ACCOUNT_INACTIVE, "The account is not active"),
            entry(NOT_FOUND, "There is no such resource"),
            entry(TOO_MANY_REQUESTS, "Too many requests"),
            entry(INTERNAL_ERROR, "Internal error"),
            entry(UNAVAILABLE, "The service is unavailable"),
            entry(BAD_TO, "To is not a valid phone number"),
            entry(BAD_FROM, "From is not a phone number, short code or sender name"),
            entry(TO_EQUALS_FROM, "To and From are the same"),
            entry(NO_BODY, "Body is missing"),
            entry(NO_FROM, "From and MessagingServiceSid are both missing"),
            entry(NO_TO, "To is missing, or the request is not form-encoded"),
            entry(BAD_CALLBACK, "StatusCallback is not an HTTP URL with a valid host name"),
            entry(OPTED_OUT, "The recipient has opted out"),
            entry(BODY_TOO_LONG, "Body is over 1600 characters"),
            entry(NO_SUCH_SERVICE, "There is no such Messaging Service"),
            entry(FILTERED, "The carrier filtered the message"));

    private TwilioErrorReplies() {}

    static String meaningOf(int code) {
        return MEANINGS.getOrDefault(code, "Simulated error " + code);
    }

    static SimulatedReply reply(int code) {
        int status = switch (code) {
            case BAD_CREDENTIALS -> 401;
            case NOT_FOUND -> 404;
            case METHOD_NOT_ALLOWED -> 405;
            case TOO_MANY_REQUESTS -> 429;
            case INTERNAL_ERROR -> 500;
            case UNAVAILABLE -> 503;
            default -> 400;
        };
        return reply(code, status);
    }

    static SimulatedReply serverError(int status) {
        return switch (status) {
            case 502, 504 -> SimulatedReply.gatewayPage(status);
            case 503 -> reply(UNAVAILABLE);
            default -> reply(INTERNAL_ERROR, status);
        };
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
