package dev.barid.notification.model;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Moves the requests that can send nothing more to history, which is sharded, and keeps their request ids there. */
@Component
public class PastNotificationStore {
    public record RequestKey(String tenant, String requestId) {}

    public record PastRequest(RequestKey key, UUID notificationId) {}

    private final JdbcClient jdbc;
    private final Shards shards;

    PastNotificationStore(JdbcClient jdbc, Shards shards) {
        this.jdbc = jdbc;
        this.shards = shards;
    }

    /** In the caller's transaction. Campaigns and scheduled requests stay, as their lists join them, and so does one with attachments. */
    public void moveExpired(List<UUID> ids, Instant now) {
        List<UUID> expired = jdbc.sql("""
                        SELECT id FROM notification
                        WHERE id = ANY(:ids) AND expires_at < :now AND NOT campaign AND addressees IS NULL
                          AND NOT EXISTS (SELECT FROM scheduled_request WHERE notification_id = notification.id OFFSET 0)
                          AND NOT EXISTS (SELECT FROM attachment WHERE notification_id = notification.id OFFSET 0)
                          AND NOT EXISTS (SELECT FROM run WHERE notification_id = notification.id AND ended_at IS NULL OFFSET 0)
                          AND NOT EXISTS (SELECT FROM delivery_range, LATERAL (
                                              SELECT FROM work WHERE id BETWEEN first_id AND last_id OFFSET 0) AS own
                                          WHERE notification_id = notification.id OFFSET 0)
                        FOR UPDATE SKIP LOCKED
                        """)
                .param("ids", SqlArrays.ids(ids))
                .param("now", Row.timestamp(now))
                .query(Row.mapper(row -> row.id("id")))
                .list();
        update(
                expired,
                "INSERT INTO past_notification SELECT * FROM notification WHERE id = ANY(:ids)",
                "INSERT INTO past_range SELECT * FROM delivery_range WHERE notification_id = ANY(:ids)",
                // While a worker was down, a request id may have been taken again. It stays with its first request.
                """
                INSERT INTO past_request SELECT request_id, tenant, id FROM notification
                WHERE id = ANY(:ids) AND request_id IS NOT NULL ON CONFLICT DO NOTHING
                """,
                "DELETE FROM delivery_range WHERE notification_id = ANY(:ids)",
                "DELETE FROM notification WHERE id = ANY(:ids)");
    }

    /** Of any tenant. */
    public List<PastRequest> withRequestIds(Collection<String> requestIds) {
        if (requestIds.isEmpty()) {
            return List.of();
        }
        shards.awaitCommitsOfRequests(requestIds);
        return jdbc.sql("SELECT * FROM past_request WHERE request_id = ANY(:requests)")
                .param("requests", SqlArrays.texts(requestIds))
                .query(Row.mapper(row -> new PastRequest(
                        new RequestKey(row.text("tenant"), row.text("request_id")), row.id("notification_id"))))
                .list();
    }

    public void remove(List<UUID> ids) {
        update(ids, "DELETE FROM past_range WHERE notification_id = ANY(:ids)");
        List<String> requestIds = jdbc.sql(
                        "SELECT request_id FROM past_notification WHERE id = ANY(:ids) AND request_id IS NOT NULL")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.text("request_id")))
                .list();
        jdbc.sql("DELETE FROM past_request WHERE request_id = ANY(:requests) AND notification_id = ANY(:ids)")
                .param("requests", SqlArrays.texts(requestIds))
                .param("ids", SqlArrays.ids(ids))
                .update();
        update(ids, "DELETE FROM past_notification WHERE id = ANY(:ids)");
    }

    private void update(List<UUID> ids, String... statements) {
        if (!ids.isEmpty()) {
            for (String sql : statements) {
                jdbc.sql(sql).param("ids", SqlArrays.ids(ids)).update();
            }
        }
    }
}
