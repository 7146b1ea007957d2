package dev.barid.notification.delivery;

import dev.barid.dispatch.Isolation;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Carries a cancellation or a resumption to a notification's deliveries, newest first, a set at a time. */
@Component
public class Revisits {
    private static final int SET_SIZE = 2_000;
    private static final int MOST_SETS = 20;

    private final RevisitStore store;
    private final Ledger ledger;
    private final Editions editions;
    private final Database database;
    private final Trouble trouble;
    private final Clock clock;

    Revisits(RevisitStore store, Ledger ledger, Editions editions, Database database, Trouble trouble, Clock clock) {
        this.store = store;
        this.ledger = ledger;
        this.editions = editions;
        this.database = database;
        this.trouble = trouble;
        this.clock = clock;
    }

    /** In the transaction that changes the notification. */
    public void begin(Origin origin, Control control) {
        store.begin(origin.notificationId(), control);
    }

    public void advance() {
        Isolation.each(
                store.someUnfinished(),
                this::takeSomeSteps,
                (id, failure) -> trouble.report("Cancelling or resuming a notification", failure));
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

    private boolean revisitSet(UUID notificationId, RevisitStore.Revisit revisit) {
        List<UUID> ids = store.deliveriesBefore(notificationId, revisit.before(), SET_SIZE);
        boolean cancelled = revisit.control() == Control.CANCELLED;
        List<Delivery> affected = store.lockAffected(ids, cancelled);
        for (Delivery delivery : affected) {
            if (cancelled) {
                delivery.cancel();
            } else {
                delivery.wake(editions.of(delivery.plan().origin()).rules(), clock.instant());
            }
        }
        ledger.save(affected);
        if (ids.size() < SET_SIZE) {
            store.finish(notificationId);
            return false;
        }
        store.moveOn(notificationId, ids.get(SET_SIZE - 1));
        return true;
    }
}
