package dev.barid.simulator;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How Vonage spells phone numbers, and its answers to those that decide their own outcome. */
final class VonageNumbers {
    static final Pattern E164_DIGITS = Pattern.compile("[1-9]\\d{6,14}");

    /** No reply says "opted out". That number is accepted, and its receipt says so. */
    static final Map<Forced, String> FORCED = ForcedNumbers.ALL.entrySet().stream()
            .filter(number -> number.getKey() != Forced.OPTED_OUT)
            .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Map<Forced, Supplier<HttpReply>> REFUSALS = Map.of(
            Forced.INVALID_RECIPIENT, () -> VonageErrors.invalidParameters(Map.of("to", "is not a number in use")),
            Forced.REFUSED, () -> VonageErrors.invalidParameters(Map.of("text", "is refused")),
            Forced.THROTTLED, VonageErrors::throttled,
            Forced.UNAVAILABLE, () -> VonageErrors.serverError(503),
            Forced.SERVER_ERROR, () -> VonageErrors.serverError(500),
            Forced.GATEWAY_TIMEOUT, () -> VonageErrors.serverError(504),
            Forced.ACCOUNT_INCIDENT, VonageErrors::lowBalance);
    private static final Map<Forced, Integer> LATER_ERRORS =
            Map.of(Forced.OPTED_OUT, VonageErrors.OPTED_OUT, Forced.UNDELIVERED, VonageErrors.FILTERED);

    private static final Pattern NAMES_A_RECEIPT_CODE = Pattern.compile("\\+1500556(1\\d{3})");
    private static final Pattern NAMES_A_REPLY_CODE = Pattern.compile("\\+1500557(1\\d{3})");

    private VonageNumbers() {}

    static @Nullable HttpReply refusalFor(String number) {
        Matcher named = NAMES_A_REPLY_CODE.matcher(number);
        if (named.matches()) {
            return VonageErrors.unprocessable(Integer.parseInt(named.group(1)));
        }
        Supplier<HttpReply> refusal = ForcedNumbers.lookUp(number, REFUSALS);
        return refusal == null ? null : refusal.get();
    }

    /** The error that a message to this number meets after it is accepted. */
    static @Nullable Integer laterErrorFor(String number) {
        Matcher named = NAMES_A_RECEIPT_CODE.matcher(number);
        return named.matches() ? Integer.valueOf(named.group(1)) : ForcedNumbers.lookUp(number, LATER_ERRORS);
    }
}
