package dev.barid.simulator.twilio;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.http.SimulatedReply;
import dev.barid.simulator.core.message.ForcedRecipients;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Twilio's answers to the phone numbers that force an outcome. */
final class TwilioForcedNumbers {
    private static final Map<ForcedOutcome, Integer> CODES = Map.of(
            ForcedOutcome.INVALID_RECIPIENT, TwilioError.BAD_TO.code,
            ForcedOutcome.REFUSED, TwilioError.BODY_TOO_LONG.code,
            ForcedOutcome.OPTED_OUT, TwilioError.OPTED_OUT.code,
            ForcedOutcome.THROTTLED, TwilioError.TOO_MANY_REQUESTS.code,
            ForcedOutcome.UNAVAILABLE, TwilioError.UNAVAILABLE.code,
            ForcedOutcome.SERVER_ERROR, TwilioError.INTERNAL_ERROR.code,
            ForcedOutcome.ACCOUNT_INCIDENT, TwilioError.ACCOUNT_INACTIVE.code,
            ForcedOutcome.UNDELIVERED, TwilioError.FILTERED.code);

    private static final Pattern NAMES_A_CODE = Pattern.compile("\\+150055([123]\\d{4})");
    private static final int FIRST_RECEIPT_CODE = 30000;

    private TwilioForcedNumbers() {}

    static @Nullable SimulatedReply refusalFor(String number, Faults faults) {
        if (ForcedRecipients.forces(number, ForcedOutcome.GATEWAY_TIMEOUT)) {
            return SimulatedReply.gatewayPage(504);
        }
        Integer code = codeFor(number, faults);
        return code != null && code < FIRST_RECEIPT_CODE ? TwilioError.forCode(code) : null;
    }

    /** The error code that the receipt of a message to this number will carry. */
    static @Nullable Integer laterErrorFor(String number, Faults faults) {
        Integer code = codeFor(number, faults);
        return code != null && code >= FIRST_RECEIPT_CODE ? code : null;
    }

    private static @Nullable Integer codeFor(String number, Faults faults) {
        if (faults.errorNumber() != null) {
            return faults.errorNumber();
        }
        Matcher named = NAMES_A_CODE.matcher(number);
        if (named.matches()) {
            return Integer.valueOf(named.group(1));
        }
        return ForcedRecipients.lookUp(number, CODES);
    }
}
