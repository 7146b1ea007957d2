package dev.barid.simulator.vonage;

import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.ForcedRecipients;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Vonage's format of phone numbers, and its answers to the numbers that force an outcome. */
final class VonageForcedNumbers {
    static final Pattern E164_DIGITS = Pattern.compile("[1-9]\\d{6,14}");

    /** Vonage reports an opt-out only in a receipt, so the opted-out number is accepted. */
    static final Map<ForcedOutcome, String> FORCED = ForcedRecipients.NUMBERS.entrySet().stream()
            .filter(number -> number.getKey() != ForcedOutcome.OPTED_OUT)
            .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Map<ForcedOutcome, Supplier<SimulatedReply>> REFUSALS = Map.of(
            ForcedOutcome.INVALID_RECIPIENT,
                    () -> VonageErrorReplies.invalidParameters(Map.of("to", "is not a number in use")),
            ForcedOutcome.REFUSED, () -> VonageErrorReplies.invalidParameters(Map.of("text", "is refused")),
            ForcedOutcome.THROTTLED, () -> VonageErrorReplies.forStatus(429),
            ForcedOutcome.UNAVAILABLE, () -> VonageErrorReplies.forStatus(503),
            ForcedOutcome.SERVER_ERROR, () -> VonageErrorReplies.forStatus(500),
            ForcedOutcome.GATEWAY_TIMEOUT, () -> VonageErrorReplies.forStatus(504),
            ForcedOutcome.ACCOUNT_INCIDENT, () -> VonageErrorReplies.forStatus(402));
    private static final Map<ForcedOutcome, Integer> LATER_ERRORS = Map.of(
            ForcedOutcome.OPTED_OUT, VonageErrorReplies.OPTED_OUT,
            ForcedOutcome.UNDELIVERED, VonageErrorReplies.FILTERED);

    private static final Pattern NAMES_A_RECEIPT_CODE = Pattern.compile("\\+1500556(1\\d{3})");
    private static final Pattern NAMES_A_REPLY_CODE = Pattern.compile("\\+1500557(1\\d{3})");

    private VonageForcedNumbers() {}

    static @Nullable SimulatedReply refusalFor(String number) {
        Matcher named = NAMES_A_REPLY_CODE.matcher(number);
        if (named.matches()) {
            return VonageErrorReplies.unprocessable(Integer.parseInt(named.group(1)));
        }
        Supplier<SimulatedReply> refusal = ForcedRecipients.lookUp(number, REFUSALS);
        return refusal == null ? null : refusal.get();
    }

    /** The error code that the receipt of a message to this number will carry. */
    static @Nullable Integer laterErrorFor(String number) {
        Matcher named = NAMES_A_RECEIPT_CODE.matcher(number);
        return named.matches() ? Integer.valueOf(named.group(1)) : ForcedRecipients.lookUp(number, LATER_ERRORS);
    }
}
