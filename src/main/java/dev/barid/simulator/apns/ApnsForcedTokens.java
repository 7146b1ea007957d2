package dev.barid.simulator.apns;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.simulator.core.faults.ForcedOutcome;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The device tokens that force an outcome. A token is hexadecimal, so a reason is spelt in its ASCII codes. */
public final class ApnsForcedTokens {
    private static final String REFUSED_FOR = "fa11";

    static final Map<ForcedOutcome, String> FORCED = Map.of(
            ForcedOutcome.INVALID_RECIPIENT, refusedFor("Unregistered"),
            ForcedOutcome.REFUSED, refusedFor("PayloadTooLarge"),
            ForcedOutcome.THROTTLED, refusedFor("TooManyProviderTokenUpdates"),
            ForcedOutcome.UNAVAILABLE, refusedFor("ServiceUnavailable"),
            ForcedOutcome.SERVER_ERROR, refusedFor("InternalServerError"),
            ForcedOutcome.ACCOUNT_INCIDENT, refusedFor("Forbidden"),
            ForcedOutcome.ACCEPT_THEN_HANG, "fa1209",
            ForcedOutcome.ACCEPT_THEN_DROP, "fa1210");

    private static final Pattern ENCODED_REASON =
            Pattern.compile(REFUSED_FOR + "((?:[4-7]\\p{XDigit}){1,40})(?:00\\p{XDigit}*)?");

    private ApnsForcedTokens() {}

    /** A device token that is refused for one of Apple's reasons. {@code 00} and more digits may be appended. */
    public static String refusedFor(String reason) {
        return REFUSED_FOR + HexFormat.of().formatHex(reason.getBytes(UTF_8));
    }

    static Optional<String> reasonIn(String token) {
        Matcher encoded = ENCODED_REASON.matcher(token);
        return encoded.matches()
                ? Optional.of(new String(HexFormat.of().parseHex(encoded.group(1)), UTF_8))
                : Optional.empty();
    }
}
