package dev.barid.notification.delivery;

import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.platform.Ids;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.database.Row;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Carries a cancellation or a resumption to a notification's deliveries, newest first, a set at a time. */
@Component
public class Revisits {
    private static final int SET_SIZE = 2_000;
    private static final int MOST_SETS = 20;

    private record Revisit(Control control, UUID before) {}

    private final JdbcClient jdbc;
    private final Ledger ledger;
    private final Editions editions;
    private final Database database;
    private final Clock clock;

    Revisits(JdbcClient jdbc, Ledger ledger, Editions editions, Database database, Clock clock) {
        this.jdbc = jdbc;
        this.ledger = ledger;
        this.editions = editions;
        this.database = database;
        this.clock = clock;
    }

    /** In the transaction that changes the notification. */
    public void begin(Origin origin, Control control) {
        jdbc.sql("""
                INSERT INTO revisit (notification_id, control, before) VALUES (?, ?, ?)
                ON CONFLICT (notification_id) DO UPDATE SET control = excluded.control, before = excluded.before
                """)
                .params(origin.notificationId(), control.name(), Ids.AFTER_ALL)
                .update();
    }

    public void advance() {
        for (UUID id : jdbc.sql("SELECT notification_id FROM revisit LIMIT 100")
                .query(Row.mapper(row -> row.id("notification_id")))
                .list()) {
            boolean more = true;
            for (int set = 0; set < MOST_SETS && more; set++) {
                more = step(Pool.BACKGROUND, id);
            }
        }
    }

    /** Whether there is more to do. */
    public boolean step(Pool pool, UUID notificationId) {
        return database.inTransaction(
                pool,
                () -> jdbc.sql("SELECT * FROM revisit WHERE notification_id = ? FOR UPDATE")
                        .param(notificationId)
                        .query(Row.mapper(row -> new Revisit(row.constant("control", Control.class), row.id("before"))))
                        .optional()
                        .map(revisit -> revisitSet(notificationId, revisit))
                        .orElse(false));
    }

    private boolean revisitSet(UUID notificationId, Revisit revisit) {
        List<UUID> ids = jdbc.sql(
                        "SELECT id FROM delivery WHERE notification_id = ? AND id < ? ORDER BY id DESC LIMIT ?")
                .params(notificationId, revisit.before(), SET_SIZE)
                .query(Row.mapper(row -> row.id("id")))
                .list();
        boolean cancelled = revisit.control() == Control.CANCELLED;
        List<Delivery> open = jdbc.sql("""
                SELECT * FROM delivery WHERE id = ANY(:ids) AND CASE
                    WHEN :cancelled THEN state IN ('PLANNED', 'QUEUED', 'DEAD_LETTER') OR fallback_at IS NOT NULL
                    ELSE state = 'PLANNED' AND status_reason = 'paused' END
                ORDER BY id FOR UPDATE
                """)
                .param("ids", Columns.ids(ids))
                .param("cancelled", cancelled)
                .query(DeliveryRows.MAPPER)
                .list();
        for (Delivery delivery : open) {
            if (cancelled) {
                delivery.cancel();
            } else {
                delivery.wake(editions.of(delivery.plan().origin()).rules(), clock.instant());
            }
        }
        ledger.save(open);
        if (ids.size() < SET_SIZE) {
            jdbc.sql("DELETE FROM revisit WHERE notification_id = ?")
                    .param(notificationId)
                    .update();
            return false;
        }
        jdbc.sql("UPDATE revisit SET before = ? WHERE notification_id = ?")
                .params(ids.get(SET_SIZE - 1), notificationId)
                .update();
        return true;
    }
}
