package dev.barid.notification.model;

import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.message.Attachment;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A notification's attachments. They are stored encrypted until the notification expires or they are erased. */
@Component
public class AttachmentStore {
    private static final int DELETE_BATCH_SIZE = 100;

    private final NotificationCache<List<Attachment>> cache = new NotificationCache<>();
    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    AttachmentStore(JdbcClient jdbc, FieldEncryptor encryptor, Clock clock) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    /** Call this in the transaction that stores the notification. */
    public void add(UUID notificationId, List<Attachment> files) {
        if (!files.isEmpty()) {
            Encrypted encrypted = encryptor.encrypt(notificationId, files);
            jdbc.sql("INSERT INTO attachment (notification_id, files) VALUES (?, ?)")
                    .params(notificationId, encrypted.bytes())
                    .update();
        }
    }

    /** The stored size in bytes, for each notification that has attachments. */
    public Map<UUID, Integer> sizesOf(Set<UUID> notificationIds) {
        return jdbc.sql(
                        "SELECT notification_id, octet_length(files) AS size FROM attachment WHERE notification_id = ANY(:ids)")
                .param("ids", SqlArrays.ids(notificationIds))
                .query(Row.toMap(row -> row.id("notification_id"), row -> row.integer("size")));
    }

    /**
     * @param size as {@link #sizesOf} gave it, or 0 for a notification with none
     * @throws EmptyResultDataAccessException if they were erased since
     */
    List<Attachment> of(UUID id, int size) {
        return size == 0 ? List.of() : cache.get(id, size, () -> read(id));
    }

    private List<Attachment> read(UUID id) {
        return jdbc.sql("SELECT files FROM attachment WHERE notification_id = ?")
                .param(id)
                .query(Row.mapper(row -> List.of(encryptor.decrypt(id, row.encrypted("files"), Attachment[].class))))
                .single();
    }

    /** Call this only once nothing more of the notification can be sent. */
    public void erase(UUID notificationId) {
        jdbc.sql("DELETE FROM attachment WHERE notification_id = ?")
                .param(notificationId)
                .update();
        cache.remove(notificationId);
    }

    /** Waits an hour past the expiry, because a node whose clock is behind may still be sending. */
    public void removeExpired() {
        int removed;
        do {
            removed = jdbc.sql("""
                    DELETE FROM attachment WHERE notification_id = ANY(ARRAY(
                        SELECT notification_id FROM attachment
                        WHERE (SELECT expires_at FROM notification WHERE id = notification_id) < ? LIMIT ?))
                    """)
                    .params(Row.timestamp(clock.instant().minus(Duration.ofHours(1))), DELETE_BATCH_SIZE)
                    .update();
        } while (removed == DELETE_BATCH_SIZE);
    }
}
