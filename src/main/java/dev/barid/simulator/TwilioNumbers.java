package dev.barid.simulator;

import static java.util.Map.entry;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The phone numbers that decide their own outcome. */
final class TwilioNumbers {
    static final Map<Forced, String> FORCED = Map.ofEntries(
            entry(Forced.INVALID_RECIPIENT, "+15005550101"),
            entry(Forced.REFUSED, "+15005550102"),
            entry(Forced.OPTED_OUT, "+15005550103"),
            entry(Forced.THROTTLED, "+15005550104"),
            entry(Forced.UNAVAILABLE, "+15005550105"),
            entry(Forced.SERVER_ERROR, "+15005550106"),
            entry(Forced.GATEWAY_TIMEOUT, "+15005550107"),
            entry(Forced.ACCOUNT_INCIDENT, "+15005550108"),
            entry(Forced.ACCEPT_THEN_HANG, "+15005550109"),
            entry(Forced.ACCEPT_THEN_DROP, "+15005550110"),
            entry(Forced.UNDELIVERED, "+15005550111"),
            entry(Forced.NO_RECEIPT, "+15005550112"));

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

    static boolean forces(String number, Forced outcome) {
        return number.equals(FORCED.get(outcome));
    }

    static @Nullable HttpReply refusalFor(String number) {
        if (forces(number, Forced.GATEWAY_TIMEOUT)) {
            return HttpReply.gatewayPage(504);
        }
        Integer code = codeFor(number);
        return code != null && code < FIRST_RECEIPT_CODE ? TwilioErrors.reply(code) : null;
    }

    /** The error that a message to this number meets after it is accepted. */
    static @Nullable Integer laterErrorFor(String number) {
        Integer code = codeFor(number);
        return code != null && code >= FIRST_RECEIPT_CODE ? code : null;
    }

    private static @Nullable Integer codeFor(String number) {
        Matcher named = NAMES_A_CODE.matcher(number);
        if (named.matches()) {
            return Integer.valueOf(named.group(1));
        }
        for (Map.Entry<Forced, Integer> code : CODES.entrySet()) {
            if (forces(number, code.getKey())) {
                return code.getValue();
            }
        }
        return null;
    }
}
