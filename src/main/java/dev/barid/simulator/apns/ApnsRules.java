package dev.barid.simulator.apns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What Apple requires of a request, apart from authentication. */
final class ApnsRules {
    static final String PATH = "/3/device/";

    private static final int MAX_PAYLOAD_BYTES = 4_096;
    private static final int MAX_COLLAPSE_ID_BYTES = 64;

    /** The form that a header must have, if the header is present. */
    private record HeaderRule(String name, Pattern mustMatch, String reason) {
        HeaderRule(String name, String mustMatch, String reason) {
            this(name, Pattern.compile(mustMatch), reason);
        }

        boolean isBrokenBy(Map<String, String> headers) {
            String value = headers.get(name);
            return value != null && !mustMatch.matcher(value).matches();
        }
    }

    private static final List<HeaderRule> HEADERS = List.of(
            new HeaderRule("apns-topic", "[\\w.-]+", "BadTopic"),
            new HeaderRule("apns-id", "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "BadMessageId"),
            new HeaderRule("apns-expiration", "\\d{1,10}", "BadExpirationDate"),
            new HeaderRule("apns-priority", "1|5|10", "BadPriority"),
            // A header is read as one character for each byte.
            new HeaderRule("apns-collapse-id", "(?s).{0," + MAX_COLLAPSE_ID_BYTES + "}", "BadCollapseId"),
            new HeaderRule(
                    "apns-push-type",
                    "alert|background|voip|location|complication|fileprovider|mdm|liveactivity|pushtotalk",
                    "InvalidPushType"));

    private ApnsRules() {}

    static String tokenOf(Http2Listener.Request request) {
        return request.path().startsWith(PATH) ? request.path().substring(PATH.length()) : "";
    }

    /** Apple's reason for refusing the request; empty if the request is valid. */
    static Optional<String> validate(Http2Listener.Request request) {
        String token = tokenOf(request);
        return reasonIf(!request.method().equals("POST"), "MethodNotAllowed")
                .or(() -> reasonIf(!request.path().startsWith(PATH), "BadPath"))
                .or(() -> reasonIf(token.isEmpty(), "MissingDeviceToken"))
                .or(() -> reasonIf(request.repeatsHeader(), "DuplicateHeaders"))
                .or(() -> reasonIf(!request.headers().containsKey("apns-topic"), "MissingTopic"))
                .or(() -> HEADERS.stream()
                        .filter(rule -> rule.isBrokenBy(request.headers()))
                        .map(HeaderRule::reason)
                        .findFirst())
                .or(() -> reasonIf(request.body().isEmpty(), "PayloadEmpty"))
                .or(() -> reasonIf(request.body().getBytes(UTF_8).length > MAX_PAYLOAD_BYTES, "PayloadTooLarge"))
                .or(() -> reasonIf(!token.matches("\\p{XDigit}+") || token.length() % 2 != 0, "BadDeviceToken"));
    }

    private static Optional<String> reasonIf(boolean broken, String reason) {
        return broken ? Optional.of(reason) : Optional.empty();
    }
}
