package dev.barid.delivery;

import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.WorkStore;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Carries a cancellation or a resumption to a notification's deliveries, newest first, a set at a time. */
@Component
public class ControlPropagation {
    private static final int SET_SIZE = 2_000;
    private static final int MOST_SETS = 20;

    private final ControlPropagationStore store;
    private final DeliveryUnitOfWork unitOfWork;
    private final TypeSnapshotStore snapshots;
    private final Database database;
    private final ThrottledLog failureLog;
    private final Clock clock;
    private final WorkStore work;
    private final DeliveryStore deliveries;

    ControlPropagation(
            ControlPropagationStore store,
            DeliveryUnitOfWork unitOfWork,
            TypeSnapshotStore snapshots,
            Database database,
            ThrottledLog failureLog,
            Clock clock,
            WorkStore work,
            DeliveryStore deliveries) {
        this.deliveries = deliveries;
        this.work = work;
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.snapshots = snapshots;
        this.database = database;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    /** In the transaction that changes the notification. */
    public void begin(NotificationHeader header, ControlState control) {
        store.begin(header.notificationId(), control);
    }

    public void advance() {
        FailureIsolation.each(
                store.someUnfinished(),
                this::takeSomeSteps,
                (id, failure) -> failureLog.report("Cancelling or resuming a notification", failure));
    }

    private void takeSomeSteps(UUID notificationId) {
        boolean more = true;
        for (int set = 0; set < MOST_SETS && more; set++) {
            more = step(Pool.BACKGROUND, notificationId);
        }
    }

    /** Whether there is more to do. */
    public boolean step(Pool pool, UUID notificationId) {
        return database.inTransaction(
                pool,
                () -> store.lock(notificationId)
                        .map(revisit -> revisitSet(notificationId, revisit))
                        .orElse(false));
    }

    private boolean revisitSet(UUID notificationId, ControlPropagationStore.Revisit revisit) {
        List<UUID> ids = work.ofGroup(notificationId, revisit.before(), SET_SIZE);
        boolean cancelled = revisit.control() == ControlState.CANCELLED;
        List<Delivery> affected = deliveries.lock(ids).stream()
                .filter(delivery -> cancelled
                        ? delivery.canBeCancelled()
                        : delivery.isParked() && delivery.reason == StatusReason.PAUSED)
                .toList();
        for (Delivery delivery : affected) {
            if (cancelled) {
                delivery.cancel();
            } else {
                delivery.wake(snapshots.of(delivery.plan().header()).rules(), clock.instant());
            }
        }
        unitOfWork.save(affected);
        if (ids.size() < SET_SIZE) {
            store.finish(notificationId);
            return false;
        }
        store.moveOn(notificationId, ids.get(SET_SIZE - 1));
        return true;
    }
}
