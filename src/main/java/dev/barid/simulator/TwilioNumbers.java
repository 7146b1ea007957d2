package dev.barid.simulator;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Twilio's answers to the phone numbers that decide their own outcome. */
final class TwilioNumbers {
    private static final Map<Forced, Integer> CODES = Map.of(
            Forced.INVALID_RECIPIENT, TwilioErrors.BAD_TO,
            Forced.REFUSED, TwilioErrors.BODY_TOO_LONG,
            Forced.OPTED_OUT, TwilioErrors.OPTED_OUT,
            Forced.THROTTLED, TwilioErrors.TOO_MANY_REQUESTS,
            Forced.UNAVAILABLE, TwilioErrors.UNAVAILABLE,
            Forced.SERVER_ERROR, TwilioErrors.INTERNAL_ERROR,
            Forced.ACCOUNT_INCIDENT, TwilioErrors.ACCOUNT_INACTIVE,
            Forced.UNDELIVERED, TwilioErrors.FILTERED);

    private static final Pattern NAMES_A_CODE = Pattern.compile("\\+150055([123]\\d{4})");
    private static final int FIRST_RECEIPT_CODE = 30000;

    private TwilioNumbers() {}

    static @Nullable HttpReply refusalFor(String number, Faults faults) {
        if (ForcedNumbers.forces(number, Forced.GATEWAY_TIMEOUT)) {
            return HttpReply.gatewayPage(504);
        }
        Integer code = codeFor(number, faults);
        return code != null && code < FIRST_RECEIPT_CODE ? TwilioErrors.reply(code) : null;
    }

    /** The error that a message to this number meets after it is accepted. */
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
        return ForcedNumbers.lookUp(number, CODES);
    }
}
