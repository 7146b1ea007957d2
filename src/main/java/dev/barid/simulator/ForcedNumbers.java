package dev.barid.simulator;

import static java.util.Map.entry;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The phone numbers that force an outcome, the same at every SMS provider. */
final class ForcedNumbers {
    static final Map<Forced, String> ALL = Map.ofEntries(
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

    private ForcedNumbers() {}

    static boolean forces(String number, Forced outcome) {
        return number.equals(ALL.get(outcome));
    }

    /** What a provider's table holds for the outcome that this number forces. */
    static <T> @Nullable T lookUp(String number, Map<Forced, T> table) {
        for (Map.Entry<Forced, T> row : table.entrySet()) {
            if (forces(number, row.getKey())) {
                return row.getValue();
            }
        }
        return null;
    }
}
