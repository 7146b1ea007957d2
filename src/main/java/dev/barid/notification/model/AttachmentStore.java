package dev.barid.notification.model;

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

/** A notification's files. They are kept, sealed, until it expires or they are erased. */
@Component
public class AttachmentStore {
    private static final int DELETE_BATCH_SIZE = 100;

    private final NotificationCache<List<Attachment>> opened = new NotificationCache<>();
    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    AttachmentStore(JdbcClient jdbc, FieldEncryptor encryptor, Clock clock) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    /** In the transaction that stores the notification. */
    public void add(UUID notificationId, List<Attachment> files) {
        if (!files.isEmpty()) {
            jdbc.sql("INSERT INTO attachment (notification_id, files) VALUES (?, ?)")
                    .params(
                            notificationId,
                            encryptor.encrypt(notificationId, files).bytes())
                    .update();
        }
    }

    /** In bytes, of those that have any. */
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
        return size == 0
                ? List.of()
                : opened.get(
                        id,
                        size,
                        () -> jdbc.sql("SELECT files FROM attachment WHERE notification_id = ?")
                                .param(id)
                                .query(Row.mapper(row ->
                                        List.of(encryptor.decrypt(id, row.encrypted("files"), Attachment[].class))))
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
                    .params(Row.timestamp(clock.instant().minus(Duration.ofHours(1))), DELETE_BATCH_SIZE)
                    .update();
        } while (removed == DELETE_BATCH_SIZE);
    }
}
