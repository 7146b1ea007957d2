package dev.barid.delivery;

import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.outbox.Outbox;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Wakes the next of a line after the one before it has left. It runs after that commit, through the outbox: within it,
 * it could miss one that a release was parking at the same moment.
 */
@Component
public class OrderingKeys {
    private final Outbox outbox;
    private final OrderingStore lines;
    private final DeliveryStore store;
    private final TypeSnapshotStore snapshots;
    private final DeliveryUnitOfWork unitOfWork;
    private final Clock clock;

    OrderingKeys(
            Outbox outbox,
            OrderingStore lines,
            DeliveryStore store,
            TypeSnapshotStore snapshots,
            DeliveryUnitOfWork unitOfWork,
            Clock clock) {
        this.outbox = outbox;
        this.lines = lines;
        this.store = store;
        this.snapshots = snapshots;
        this.unitOfWork = unitOfWork;
        this.clock = clock;
    }

    public void dispatchNext(Outbox.Relayed message) {
        outbox.consume(message, ids -> {
            List<Delivery> next = store.lock(lines.heads(Set.copyOf(ids))).stream()
                    .filter(head -> head.isParked() && head.reason == StatusReason.AWAITING_EARLIER)
                    .toList();
            next.forEach(head -> head.wake(snapshots.of(head.plan().header()).rules(), clock.instant()));
            unitOfWork.save(next);
        });
    }
}
