package dev.barid.simulator.core.message;

import static java.util.Map.entry;

import dev.barid.simulator.core.faults.ForcedOutcome;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The phone numbers and e-mail addresses that force an outcome. They are the same at every provider. */
public final class ForcedRecipients {
    public static final String DOMAIN = "simulator.test";

    public static final Map<ForcedOutcome, String> NUMBERS = Map.ofEntries(
            entry(ForcedOutcome.INVALID_RECIPIENT, "+15005550101"),
            entry(ForcedOutcome.REFUSED, "+15005550102"),
            entry(ForcedOutcome.OPTED_OUT, "+15005550103"),
            entry(ForcedOutcome.THROTTLED, "+15005550104"),
            entry(ForcedOutcome.UNAVAILABLE, "+15005550105"),
            entry(ForcedOutcome.SERVER_ERROR, "+15005550106"),
            entry(ForcedOutcome.GATEWAY_TIMEOUT, "+15005550107"),
            entry(ForcedOutcome.ACCOUNT_INCIDENT, "+15005550108"),
            entry(ForcedOutcome.ACCEPT_THEN_HANG, "+15005550109"),
            entry(ForcedOutcome.ACCEPT_THEN_DROP, "+15005550110"),
            entry(ForcedOutcome.UNDELIVERED, "+15005550111"),
            entry(ForcedOutcome.NO_RECEIPT, "+15005550112"));

    private ForcedRecipients() {}

    public static String addressOf(ForcedOutcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT).replace('_', '-') + "@" + DOMAIN;
    }

    /** The e-mail address of each outcome, less the outcomes that a provider lacks. */
    public static Map<ForcedOutcome, String> addressesExcept(ForcedOutcome... lacking) {
        return Stream.of(ForcedOutcome.values())
                .filter(outcome -> !List.of(lacking).contains(outcome))
                .collect(Collectors.toUnmodifiableMap(outcome -> outcome, ForcedRecipients::addressOf));
    }

    public static boolean forces(String number, ForcedOutcome outcome) {
        return number.equals(NUMBERS.get(outcome));
    }

    /** The table's value for the outcome that this number forces; null if there is none. */
    public static <T> @Nullable T lookUp(String number, Map<ForcedOutcome, T> table) {
        for (Map.Entry<ForcedOutcome, T> row : table.entrySet()) {
            if (forces(number, row.getKey())) {
                return row.getValue();
            }
        }
        return null;
    }
}
