package dev.barid.delivery;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Removes notifications, so that none is ever shown with only some of its counts. */
@Component
public class NotificationRetention {
    private final JdbcClient jdbc;

    NotificationRetention(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** A request is counted from its deliveries, so it goes before any of them. One with anything pending stays, and a scheduled one is as old as its deliveries. */
    public void removeRequests(List<UUID> ids, Instant now, Instant cutoff) {
        remove(jdbc.sql("""
                        SELECT id FROM notification
                        WHERE id = ANY(:ids) AND NOT campaign AND addressees IS NULL
                        AND NOT EXISTS (SELECT FROM work_of(notification.id) OFFSET 0)
                        AND NOT EXISTS (SELECT FROM run WHERE notification_id = notification.id OFFSET 0)
                          AND NOT EXISTS (SELECT FROM scheduled_request WHERE notification_id = notification.id AND EXISTS (
                              SELECT FROM deliveries_of(notification.id) WHERE id >= :recent OFFSET 0) OFFSET 0)
                          AND NOT EXISTS (SELECT FROM deliveries_of(notification.id) AS own
                              WHERE (SELECT watch_until FROM delivery_history WHERE id = own.id) > :now OFFSET 0)
                        FOR UPDATE SKIP LOCKED
                        """)
                .param("ids", SqlArrays.ids(ids))
                .param("recent", Ids.lowerBound(cutoff))
                .param("now", Row.timestamp(now)));
    }

    /** A campaign has counters, which hold while its deliveries go. It follows the last of them. */
    public void removeCampaigns(List<UUID> ids, Instant finishedBefore) {
        remove(jdbc.sql("""
                        SELECT id FROM notification
                        WHERE id = ANY(:ids) AND (SELECT finished_at FROM campaign WHERE notification_id = id) < :before
                        AND NOT EXISTS (SELECT FROM work_of(notification.id) OFFSET 0)
                        AND NOT EXISTS (SELECT FROM run WHERE notification_id = notification.id OFFSET 0)
                          AND NOT EXISTS (SELECT FROM deliveries_of(notification.id) OFFSET 0)
                        FOR UPDATE SKIP LOCKED
                        """).param("ids", SqlArrays.ids(ids)).param("before", Row.timestamp(finishedBefore)));
    }

    private void remove(JdbcClient.StatementSpec chosen) {
        jdbc.sql("""
                        WITH files AS (DELETE FROM attachment WHERE notification_id = ANY(:ids)),
                             ranges AS (DELETE FROM delivery_range WHERE notification_id = ANY(:ids)),
                             keys AS (DELETE FROM notification_key WHERE notification_id = ANY(:ids)),
                             counts AS (DELETE FROM tally WHERE notification_id = ANY(:ids)),
                             listed AS (DELETE FROM scheduled_request WHERE notification_id = ANY(:ids)),
                             campaigns AS (DELETE FROM campaign WHERE notification_id = ANY(:ids))
                        DELETE FROM notification WHERE id = ANY(:ids)
                        """)
                .param(
                        "ids",
                        SqlArrays.ids(
                                chosen.query(Row.mapper(row -> row.id("id"))).list()))
                .update();
    }
}
