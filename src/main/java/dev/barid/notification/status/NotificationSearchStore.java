package dev.barid.notification.status;

import dev.barid.delivery.StatusReason;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.PastNotificationStore;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Finds notifications and deliveries for operators, across tenants. Each statement reads a bounded part of an index.
 * Keys are written as ranges, because with an equality the planner may walk the primary key through all of history.
 */
@Component
public class NotificationSearchStore {
    public record Found(UUID id, String tenant, String type) {}

    /** The number of {@code UNKNOWN} deliveries with the same reason, lane and tenant. */
    public record UnknownGroup(StatusReason reason, String lane, String tenant, long count) {}

    public static final int MAX_UNKNOWN_COUNTED = 10_000;

    private static final String NEWEST_UNKNOWN = """
            (SELECT id, status_reason, plan.* FROM delivery_state AS unknown, LATERAL (
                 SELECT tenant, channel || '.' || traffic_class AS lane FROM first_outcome WHERE id = unknown.id OFFSET 0) AS plan
             WHERE state = 'UNKNOWN' ORDER BY id DESC LIMIT %d) AS newest
            """.formatted(MAX_UNKNOWN_COUNTED);

    private static final String CAMPAIGNS = """
            SELECT id, tenant, type FROM notification WHERE id = ANY(ARRAY(
                SELECT notification_id FROM unnest(:tenants::text[]) AS wanted, LATERAL (
                    SELECT notification_id FROM campaign
                    WHERE tenant >= wanted AND (tenant, notification_id) < (wanted, :before) AND %s
                    ORDER BY tenant DESC, notification_id DESC LIMIT :limit) AS newest
                ORDER BY notification_id DESC LIMIT :limit))
            ORDER BY id DESC
            """;

    private final JdbcClient jdbc;
    private final NotificationStore notifications;
    private final PastNotificationStore past;

    NotificationSearchStore(JdbcClient jdbc, NotificationStore notifications, PastNotificationStore past) {
        this.jdbc = jdbc;
        this.notifications = notifications;
        this.past = past;
    }

    public List<Found> notifications(Collection<UUID> ids) {
        return notifications.find(ids).stream()
                .map(found -> new Found(found.id(), found.header().tenant(), found.type()))
                .toList();
    }

    public List<Found> withRequestId(Collection<String> tenants, String requestId) {
        var ids = new HashSet<>(jdbc.sql("""
                        SELECT found.id FROM unnest(:tenants::text[]) AS wanted, LATERAL (
                            SELECT id FROM notification WHERE tenant = wanted AND request_id = :request OFFSET 0) AS found
                        """)
                .param("tenants", SqlArrays.texts(tenants))
                .param("request", requestId)
                .query(Row.mapper(row -> row.id("id")))
                .list());
        past.withRequestIds(List.of(requestId)).stream()
                .filter(earlier -> tenants.contains(earlier.key().tenant()))
                .forEach(earlier -> ids.add(earlier.notificationId()));
        return notifications(ids);
    }

    /** The campaigns that have an uploaded audience or a bulk type, newest first. */
    public List<Found> campaigns(Collection<String> tenants, UUID before, int limit) {
        return campaigns("(traffic_class = 'bulk' OR NOT owns_audience)", tenants, before, limit);
    }

    public List<Found> heldCampaigns(Collection<String> tenants, int limit) {
        return campaigns("due_at IS NULL AND finished_at IS NULL", tenants, Ids.MAX, limit);
    }

    private List<Found> campaigns(String condition, Collection<String> tenants, UUID before, int limit) {
        return found(jdbc.sql(CAMPAIGNS.formatted(condition))
                .param("tenants", SqlArrays.texts(tenants))
                .param("before", before)
                .param("limit", limit));
    }

    /** Counts only the newest {@link #MAX_UNKNOWN_COUNTED} deliveries. */
    public List<UnknownGroup> unknownGroups() {
        return jdbc.sql("SELECT status_reason, lane, tenant, count(*) FROM " + NEWEST_UNKNOWN
                        + "GROUP BY 1, 2, 3 ORDER BY 4 DESC, 2, 3")
                .query(Row.mapper(row -> new UnknownGroup(
                        row.enumValue("status_reason", StatusReason.class),
                        row.text("lane"),
                        row.text("tenant"),
                        row.bigint("count"))))
                .list();
    }

    private static List<Found> found(JdbcClient.StatementSpec statement) {
        return statement
                .query(Row.mapper(row -> new Found(row.id("id"), row.text("tenant"), row.text("type"))))
                .list();
    }
}
