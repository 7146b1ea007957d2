package dev.barid.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The device tokens that force an outcome. A token is hexadecimal, so a reason is spelt in its ASCII codes. */
final class ApnsTokens {
    private static final String REFUSED_FOR = "fa11";

    static final Map<Forced, String> FORCED = Map.of(
            Forced.INVALID_RECIPIENT, refusedFor("Unregistered"),
            Forced.REFUSED, refusedFor("PayloadTooLarge"),
            Forced.THROTTLED, refusedFor("TooManyProviderTokenUpdates"),
            Forced.UNAVAILABLE, refusedFor("ServiceUnavailable"),
            Forced.SERVER_ERROR, refusedFor("InternalServerError"),
            Forced.ACCOUNT_INCIDENT, refusedFor("Forbidden"),
            Forced.ACCEPT_THEN_HANG, "fa1209",
            Forced.ACCEPT_THEN_DROP, "fa1210");

    private static final Pattern SPELT =
            Pattern.compile(REFUSED_FOR + "((?:[4-7]\\p{XDigit}){1,40})(?:00\\p{XDigit}*)?");

    private ApnsTokens() {}

    static String refusedFor(String reason) {
        return REFUSED_FOR + HexFormat.of().formatHex(reason.getBytes(UTF_8));
    }

    static Optional<String> reasonIn(String token) {
        Matcher spelt = SPELT.matcher(token);
        return spelt.matches()
                ? Optional.of(new String(HexFormat.of().parseHex(spelt.group(1)), UTF_8))
                : Optional.empty();
    }
}
