package dev.barid.notification;

import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.Attachment;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A notification's files. They are kept, sealed, until it expires or they are erased. */
@Component
public class Attachments {
    private static final int REMOVED_AT_ONCE = 100;

    private final SharedCache<List<Attachment>> opened = new SharedCache<>();
    private final JdbcClient jdbc;
    private final Vault vault;
    private final Clock clock;

    Attachments(JdbcClient jdbc, Vault vault, Clock clock) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.clock = clock;
    }

    /** In the transaction that stores the notification. */
    public void add(UUID notificationId, List<Attachment> files) {
        if (!files.isEmpty()) {
            jdbc.sql("INSERT INTO attachment (notification_id, files) VALUES (?, ?)")
                    .params(notificationId, vault.seal(notificationId, files).bytes())
                    .update();
        }
    }

    /** In bytes, of those that have any. */
    public Map<UUID, Integer> sizesOf(Set<UUID> notificationIds) {
        return jdbc.sql(
                        "SELECT notification_id, octet_length(files) AS size FROM attachment WHERE notification_id = ANY(:ids)")
                .param("ids", Columns.ids(notificationIds))
                .query(Row.toMap(row -> row.id("notification_id"), row -> row.integer("size")));
    }

    /**
     * @param size as {@link #sizesOf} gave it, or 0 for a notification with none
     * @throws EmptyResultDataAccessException if they were erased since
     */
    List<Attachment> of(UUID id, int size) {
        return size == 0
                ? List.of()
                : opened.get(
                        id,
                        size,
                        () -> jdbc.sql("SELECT files FROM attachment WHERE notification_id = ?")
                                .param(id)
                                .query(Row.mapper(
                                        row -> List.of(vault.open(id, row.sealed("files"), Attachment[].class))))
                                .single());
    }

    /** For a notification of which nothing more can be sent. */
    public void erase(UUID notificationId) {
        jdbc.sql("DELETE FROM attachment WHERE notification_id = ?")
                .param(notificationId)
                .update();
        opened.remove(notificationId);
    }

    /** An hour late, for a node whose clock is behind. */
    public void removeExpired() {
        int removed;
        do {
            removed = jdbc.sql("""
                    DELETE FROM attachment WHERE notification_id = ANY(ARRAY(
                        SELECT notification_id FROM attachment
                        WHERE (SELECT expires_at FROM notification WHERE id = notification_id) < ? LIMIT ?))
                    """)
                    .params(Row.timestamp(clock.instant().minus(Duration.ofHours(1))), REMOVED_AT_ONCE)
                    .update();
        } while (removed == REMOVED_AT_ONCE);
    }
}
