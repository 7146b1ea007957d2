package dev.barid.campaign;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.audience.Audience;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.notification.model.NotificationHeader;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores how far each notification to a topic has read it. Lock the notification before changing its cursor. */
@Component
class TopicCursorStore {
    /**
     * @param soFar the audience that has been written; null before the first page
     * @param after the last user id that was read
     */
    record Cursor(
            @JsonProperty("selection") TopicSelection selection,
            @JsonProperty("schedule") Schedule schedule,
            @JsonProperty("so_far") @Nullable Audience soFar,
            @JsonProperty("after") String after) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;

    TopicCursorStore(JdbcClient jdbc, FieldEncryptor encryptor) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
    }

    void save(NotificationHeader header, Cursor cursor) {
        UUID notificationId = header.notificationId();
        jdbc.sql("""
                INSERT INTO topic_cursor (notification_id, tenant, content) VALUES (?, ?, ?)
                ON CONFLICT (notification_id) DO UPDATE SET content = excluded.content
                """)
                .params(
                        notificationId,
                        header.tenant(),
                        encryptor.encrypt(notificationId, cursor).bytes())
                .update();
    }

    Optional<Cursor> find(UUID notificationId) {
        return jdbc.sql("SELECT content FROM topic_cursor WHERE notification_id = ?")
                .param(notificationId)
                .query(Row.mapper(row -> encryptor.decrypt(notificationId, row.encrypted("content"), Cursor.class)))
                .optional();
    }

    void remove(UUID notificationId) {
        jdbc.sql("DELETE FROM topic_cursor WHERE notification_id = ?")
                .param(notificationId)
                .update();
    }
}
