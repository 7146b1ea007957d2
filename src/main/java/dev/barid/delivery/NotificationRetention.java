package dev.barid.delivery;

import static java.util.function.Predicate.not;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.DeliveryIdStore;
import dev.barid.notification.model.PastNotificationStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Removes notifications, so that none is ever shown with only some of its counts. One with anything pending stays. */
@Component
public class NotificationRetention {
    private static final String WATCHED = "watch_until > :now";

    private final JdbcClient jdbc;
    private final DeliveryIdStore deliveryIds;
    private final PastNotificationStore past;
    private final Partitions partitions;
    private final Shards shards;

    NotificationRetention(
            JdbcClient jdbc,
            DeliveryIdStore deliveryIds,
            PastNotificationStore past,
            Partitions partitions,
            Shards shards) {
        this.jdbc = jdbc;
        this.deliveryIds = deliveryIds;
        this.past = past;
        this.partitions = partitions;
        this.shards = shards;
    }

    /** A request is counted from its deliveries, so it goes before any of them. A scheduled one is as old as they are. */
    public void removeRequests(List<UUID> ids, Instant now, Instant cutoff) {
        Map<Boolean, List<UUID>> byScheduled = jdbc.sql("""
                        SELECT id, EXISTS (SELECT FROM scheduled_request WHERE notification_id = notification.id OFFSET 0) AS scheduled
                        FROM notification WHERE id = ANY(:ids) AND NOT campaign AND addressees IS NULL FOR UPDATE SKIP LOCKED
                        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toGroups(row -> row.bool("scheduled"), row -> row.id("id")));
        Map<String, Object> times = Map.of("now", Row.timestamp(now), "recent", Ids.lowerBound(cutoff));
        byScheduled.forEach((scheduled, requests) ->
                remove(unneeded(requests, scheduled ? WATCHED + " OR id >= :recent" : WATCHED, times)));
    }

    /** The same for requests that have moved to history. */
    public void removePastRequests(List<UUID> ids, Instant now) {
        List<UUID> unneeded = unneeded(ids, WATCHED, Map.of("now", Row.timestamp(now)));
        past.remove(unneeded);
        remove(unneeded);
    }

    /** A campaign has counters, which hold while its deliveries go. It follows the last of them. */
    public void removeCampaigns(List<UUID> ids, Instant finishedBefore) {
        // Without the ranges of dropped days, nothing looks through millions of ids that are gone.
        jdbc.sql("""
                        DELETE FROM delivery_range WHERE notification_id = ANY(:ids) AND last_id < :dropped
                          AND NOT EXISTS (SELECT FROM straggler WHERE delivery_id BETWEEN first_id AND last_id OFFSET 0)
                        """)
                .param("ids", SqlArrays.ids(ids))
                .param("dropped", Ids.lowerBound(partitions.droppedUntil()))
                .update();
        List<UUID> finished =
                idsOf(jdbc.sql("""
                        SELECT id FROM notification
                        WHERE id = ANY(:ids) AND (SELECT finished_at FROM campaign WHERE notification_id = id) < :before
                        FOR UPDATE SKIP LOCKED
                        """).param("ids", SqlArrays.ids(ids)).param("before", Row.timestamp(finishedBefore)));
        remove(unneeded(finished, "true", Map.of()));
    }

    /** Those with no run, no work, and no delivery in history that meets the condition. */
    private List<UUID> unneeded(List<UUID> ids, String needed, Map<String, Object> params) {
        List<UUID> withoutRuns = idsOf(jdbc.sql("""
                        SELECT id FROM unnest(:ids::uuid[]) AS wanted(id)
                        WHERE NOT EXISTS (SELECT FROM run WHERE notification_id = wanted.id OFFSET 0)
                        """).param("ids", SqlArrays.ids(ids)));
        Set<UUID> staying = deliveryIds.withAny(withoutRuns, deliveries -> needed(deliveries, needed, params));
        return withoutRuns.stream().filter(not(staying::contains)).toList();
    }

    private Collection<UUID> needed(List<UUID> deliveries, String condition, Map<String, Object> params) {
        var found = new ArrayList<>(
                idsOf(jdbc.sql("SELECT id FROM work WHERE id = ANY(:ids)").param("ids", SqlArrays.ids(deliveries))));
        shards.awaitCommits(deliveries);
        found.addAll(idsOf(
                jdbc.sql("SELECT id FROM delivery_history WHERE id = ANY(:ids) AND id BETWEEN :first AND :last AND ("
                                + condition + ")")
                        .params(Partitions.idRangeParams(deliveries))
                        .params(params)));
        return found;
    }

    private static List<UUID> idsOf(JdbcClient.StatementSpec statement) {
        return statement.query(Row.mapper(row -> row.id("id"))).list();
    }

    private void remove(List<UUID> ids) {
        jdbc.sql("""
                        WITH files AS (DELETE FROM attachment WHERE notification_id = ANY(:ids)),
                             ranges AS (DELETE FROM delivery_range WHERE notification_id = ANY(:ids)),
                             keys AS (DELETE FROM notification_key WHERE notification_id = ANY(:ids)),
                             counts AS (DELETE FROM tally WHERE notification_id = ANY(:ids)),
                             listed AS (DELETE FROM scheduled_request WHERE notification_id = ANY(:ids)),
                             campaigns AS (DELETE FROM campaign WHERE notification_id = ANY(:ids))
                        DELETE FROM notification WHERE id = ANY(:ids)
                        """).param("ids", SqlArrays.ids(ids)).update();
    }
}
