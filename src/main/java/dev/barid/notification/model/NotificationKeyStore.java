package dev.barid.notification.model;

import dev.barid.infra.db.Row;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Callers' names for notifications. A name is a tenant, a type and a key. */
@Component
public class NotificationKeyStore {
    /** @param replaced the notification that this one cancelled */
    public record Named(String key, @Nullable UUID replaced) {}

    private final JdbcClient jdbc;

    NotificationKeyStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Locks the name until the transaction ends, and returns the latest notification that has it. */
    public Optional<UUID> lockLatest(String tenant, String type, String key) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid key'), hashtext(?))")
                .param(tenant + " " + type + " " + key)
                .query()
                .listOfRows();
        return jdbc.sql(
                        "SELECT notification_id FROM notification_key WHERE tenant = ? AND key = ? AND type = ? AND latest")
                .params(tenant, key, type)
                .query(Row.mapper(row -> row.id("notification_id")))
                .optional();
    }

    /** @param earlier what {@link #lockLatest} has returned in this transaction */
    public void add(NotificationStore.Notification notification, Named named, Optional<UUID> earlier) {
        earlier.ifPresent(id -> jdbc.sql("UPDATE notification_key SET latest = false WHERE notification_id = ?")
                .param(id)
                .update());
        jdbc.sql(
                        "INSERT INTO notification_key (notification_id, tenant, type, key, replaced) VALUES (:id, :tenant, :type, :key, :replaced)")
                .param("id", notification.id())
                .param("tenant", notification.header().tenant())
                .param("type", notification.type())
                .param("key", named.key())
                .param("replaced", named.replaced(), Types.OTHER)
                .update();
    }

    public Optional<Named> find(UUID notificationId) {
        return jdbc.sql("SELECT key, replaced FROM notification_key WHERE notification_id = ?")
                .param(notificationId)
                .query(Row.mapper(row -> new Named(row.text("key"), row.idOrNull("replaced"))))
                .optional();
    }

    /** Of every type, oldest first. */
    public List<UUID> withKey(String tenant, String key, UUID after, int limit) {
        return jdbc.sql("""
                        SELECT notification_id FROM notification_key WHERE tenant = ? AND key = ? AND notification_id > ?
                        ORDER BY tenant, key, notification_id LIMIT ?
                        """)
                .params(tenant, key, after, limit)
                .query(Row.mapper(row -> row.id("notification_id")))
                .list();
    }
}
