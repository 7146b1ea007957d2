package dev.barid.delivery;

import dev.barid.account.Account;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The wait for a final receipt.
 *
 * @param lookUpAt when to ask the provider, if it can be asked
 */
record ReceiptWait(Instant until, @Nullable Instant lookUpAt) {
    private static final Duration FIRST_LOOK_AT_UNKNOWN = Duration.ofSeconds(10);

    static ReceiptWait start(Account account, boolean canLookUp, boolean unknown, Instant now) {
        Duration wait = unknown
                ? Collections.min(List.of(FIRST_LOOK_AT_UNKNOWN, account.lookUpAfter()))
                : account.lookUpAfter();
        return new ReceiptWait(now.plus(account.observationWindow()), canLookUp ? now.plus(wait) : null);
    }

    /** Short, as it is login codes that accept a repeat. The provider's list gets a second to show the message. */
    static ReceiptWait beforeRetry(Instant now) {
        return new ReceiptWait(now.plusSeconds(5), now.plusSeconds(1));
    }

    /** Each look-up comes at four times the age of the one before, so a message costs a handful. */
    ReceiptWait afterLookUp(Instant sentAt, Instant now) {
        Instant next = now.plus(
                Collections.max(List.of(Duration.between(sentAt, now).multipliedBy(3), Duration.ofSeconds(1))));
        return new ReceiptWait(until, next.isBefore(until) ? next : null);
    }
}
