package dev.barid.delivery;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.notification.model.ControlState;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** How far each cancellation or resumption has come through its notification's deliveries. */
@Component
class ControlPropagationStore {
    /** @param before the deliveries from this id on have been reached */
    record Revisit(ControlState control, UUID before) {}

    private final JdbcClient jdbc;

    ControlPropagationStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** It replaces one that is under way. */
    void begin(UUID notificationId, ControlState control) {
        jdbc.sql("""
                INSERT INTO revisit (notification_id, control, before) VALUES (?, ?, ?)
                ON CONFLICT (notification_id) DO UPDATE SET control = excluded.control, before = excluded.before
                """).params(notificationId, control.name(), Ids.MAX).update();
    }

    List<UUID> someUnfinished() {
        return jdbc.sql("SELECT notification_id FROM revisit LIMIT 100")
                .query(Row.mapper(row -> row.id("notification_id")))
                .list();
    }

    Optional<Revisit> lock(UUID notificationId) {
        return jdbc.sql("SELECT * FROM revisit WHERE notification_id = ? FOR UPDATE")
                .param(notificationId)
                .query(Row.mapper(row -> new Revisit(row.enumValue("control", ControlState.class), row.id("before"))))
                .optional();
    }

    void moveOn(UUID notificationId, UUID before) {
        jdbc.sql("UPDATE revisit SET before = ? WHERE notification_id = ?")
                .params(before, notificationId)
                .update();
    }

    void finish(UUID notificationId) {
        jdbc.sql("DELETE FROM revisit WHERE notification_id = ?")
                .param(notificationId)
                .update();
    }
}
