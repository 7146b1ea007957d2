package dev.barid.notification.delivery;

import dev.barid.dispatch.outbox.Outbox;
import dev.barid.notification.Editions;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Wakes the next of a line after the one before it has left. It runs after that commit, through the outbox: within it,
 * it could miss one that a release was parking at the same moment.
 */
@Component
public class Lines {
    private final Outbox outbox;
    private final LineStore lines;
    private final DeliveryStore store;
    private final Editions editions;
    private final Ledger ledger;
    private final Clock clock;

    Lines(Outbox outbox, LineStore lines, DeliveryStore store, Editions editions, Ledger ledger, Clock clock) {
        this.outbox = outbox;
        this.lines = lines;
        this.store = store;
        this.editions = editions;
        this.ledger = ledger;
        this.clock = clock;
    }

    public void moveUp(Outbox.Relayed message) {
        outbox.consume(message, ids -> {
            List<Delivery> next = store.lock(lines.heads(Set.copyOf(ids))).stream()
                    .filter(head -> head.isParked() && head.reason == StatusReason.AWAITING_EARLIER)
                    .toList();
            next.forEach(head -> head.wake(editions.of(head.plan().origin()).rules(), clock.instant()));
            ledger.save(next);
        });
    }
}
