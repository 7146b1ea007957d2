package dev.barid.delivery;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.WorkStore;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The deliveries of days that are due to go. A straggler is one that has to stay: it has work in the queue, it awaits a
 * receipt, its request is still counted from it, or a run of its campaign still waits. One that need not stay never comes
 * to need it, so stragglers can be noted ahead of the drop.
 */
@Component
public class DeliveryRetention {
    private static final String STAYS = """
            (EXISTS (SELECT FROM work WHERE id = given AND group_id IS NOT NULL OFFSET 0)
             OR EXISTS (SELECT FROM delivery_history WHERE id = given AND (watch_until > :now
                        OR NOT campaign AND EXISTS (SELECT FROM notification WHERE id = notification_id OFFSET 0)
                        OR EXISTS (SELECT FROM run WHERE notification_id = delivery_history.notification_id
                                   AND ended_at IS NULL OFFSET 0)) OFFSET 0))
            """;

    /** A node whose clock is behind can date a delivery before its notification. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(5);

    private final JdbcClient jdbc;
    private final WorkStore work;
    private final Clock clock;

    DeliveryRetention(JdbcClient jdbc, WorkStore work, Clock clock) {
        this.clock = clock;
        this.work = work;
        this.jdbc = jdbc;
    }

    /** By the indexes, with no pass over the day. It notes all of them, or else at least {@code enough}. */
    public void recordStragglers(Partitions.Day day, int enough) {
        // Only a bitmap scan can read a block range index.
        jdbc.sql("SET LOCAL enable_bitmapscan = on").update();
        jdbc.sql("""
                        INSERT INTO straggler
                        (SELECT id FROM work WHERE id >= :first AND id < :next AND group_id IS NOT NULL LIMIT :enough)
                        UNION
                        (SELECT id FROM (SELECT id FROM delivery_%1$s WHERE watch_until > :now
                                         UNION ALL SELECT id FROM delivery_state_%1$s WHERE watch_until > :now) AS watched
                         WHERE (SELECT watch_until FROM delivery_history WHERE id = watched.id) > :now LIMIT :enough)
                        UNION
                        (SELECT own.id FROM notification, LATERAL (
                             SELECT id FROM deliveries_of(notification.id) WHERE id >= :first AND id < :next OFFSET 0) AS own
                         WHERE notification.id < :latest AND (NOT campaign OR EXISTS (
                             SELECT FROM run WHERE notification_id = notification.id AND ended_at IS NULL OFFSET 0))
                         LIMIT :enough)
                        ON CONFLICT DO NOTHING
                        """.formatted(day.suffix()))
                .param("now", Row.timestamp(clock.instant()))
                .param("first", day.firstId())
                .param("next", day.nextId())
                .param("latest", Ids.lowerBound(day.end().plus(CLOCK_SLACK)))
                .param("enough", enough)
                .update();
    }

    public List<UUID> stragglersOf(Partitions.Day day, int limit) {
        return jdbc.sql("SELECT delivery_id FROM straggler WHERE delivery_id >= ? AND delivery_id < ? LIMIT ?")
                .params(day.firstId(), day.nextId(), limit)
                .query(Row.mapper(row -> row.id("delivery_id")))
                .list();
    }

    /** Those that have had no outcome yet are among them, or they would enter history behind the caller's position. */
    public List<UUID> idsBetween(UUID after, UUID before, int limit) {
        return jdbc.sql("""
                        (SELECT id FROM first_outcome WHERE %1$s) UNION (SELECT id FROM work WHERE group_id IS NOT NULL AND %1$s)
                        ORDER BY id LIMIT :limit
                        """.formatted("id > :after AND id < :before ORDER BY id LIMIT :limit"))
                .param("after", after)
                .param("before", before)
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** Notes the stragglers among these, and returns the others in their order. */
    public List<UUID> deletable(List<UUID> ids) {
        return idsOf(ids, """
                WITH staying AS MATERIALIZED (SELECT given AS id FROM unnest(:ids::uuid[]) AS given WHERE %s),
                     noted AS (INSERT INTO straggler SELECT id FROM staying ON CONFLICT DO NOTHING)
                SELECT unnest(:ids::uuid[]) AS id
                EXCEPT SELECT id FROM staying
                EXCEPT SELECT delivery_id FROM straggler WHERE delivery_id = ANY(:ids)
                ORDER BY id
                """.formatted(STAYS));
    }

    /** The stragglers among these that need stay no longer, in their order. */
    public List<UUID> lockFinished(List<UUID> ids) {
        work.lock(ids);
        return idsOf(ids, "SELECT given AS id FROM unnest(:ids::uuid[]) AS given WHERE NOT " + STAYS + " ORDER BY id");
    }

    private List<UUID> idsOf(List<UUID> among, String sql) {
        return jdbc.sql(sql)
                .param("ids", SqlArrays.ids(among))
                .param("now", Row.timestamp(clock.instant()))
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** In the order of the ids. Only the hub's own ids, names and codes: nothing that a caller or a provider wrote. */
    public List<String> archiveLines(List<UUID> ids) {
        return jdbc.sql("""
                        WITH chosen AS MATERIALIZED (
                             SELECT *, state = 'PROVIDER_ACCEPTED' AND watch_until <= :now AS unheard FROM delivery_history WHERE id = ANY(:ids)),
                             typed AS MATERIALIZED (
                                 SELECT digest, content -> 'rules' ->> 'type' AS type FROM edition
                                 WHERE digest = ANY(ARRAY(SELECT DISTINCT edition FROM chosen)))
                        SELECT jsonb_build_object(
                            'delivery_id', id, 'notification_id', notification_id, 'tenant', tenant, 'notification_type', type,
                            'traffic_class', traffic_class, 'channel', channel, 'state', state, 'status_reason', CASE WHEN unheard THEN 'delivery_unknown' ELSE status_reason END,
                            'version', version + (unheard IS TRUE)::int, 'provider', account, 'fallback_of', fallback_of,
                            'attempts', to_jsonb(ARRAY(
                                SELECT DISTINCT ON (number) jsonb_build_object(
                                    'number', number, 'provider', account, 'started_at', started_at,
                                    'ended_at', ended_at, 'outcome', outcome, 'possibly_sent', possibly_sent)
                                FROM any_attempt WHERE delivery_id = chosen.id ORDER BY number, outcome <> 'accepted')),
                            'events', to_jsonb(ARRAY(
                                SELECT jsonb_build_object('attempt', attempt, 'type', report, 'refusal', refusal, 'source', source,
                                                          'received_at', received_at)
                                FROM delivery_event WHERE delivery_id = chosen.id ORDER BY received_at, key)))::text AS line
                        FROM chosen LEFT JOIN typed ON digest = edition ORDER BY id
                        """)
                .param("ids", SqlArrays.ids(ids))
                .param("now", Row.timestamp(clock.instant()))
                .query(Row.mapper(row -> row.text("line")))
                .list();
    }

    public void remove(List<UUID> ids) {
        jdbc.sql("""
                        WITH attempts AS (DELETE FROM attempt WHERE delivery_id = ANY(:ids)),
                             events AS (DELETE FROM delivery_event WHERE delivery_id = ANY(:ids)),
                             noted AS (DELETE FROM straggler WHERE delivery_id = ANY(:ids)),
                     states AS (DELETE FROM delivery_state WHERE id = ANY(:ids)),
                     earlier AS (DELETE FROM delivery_v10 WHERE id = ANY(:ids))
                        DELETE FROM delivery WHERE id = ANY(:ids)
                        """).param("ids", SqlArrays.ids(ids)).update();
    }

    /** Of those that came just as their deliveries went. */
    public void removeStrayEvents(List<UUID> deliveryIds) {
        jdbc.sql("""
                        DELETE FROM delivery_event_old
                        WHERE delivery_id = ANY(:ids)
                  AND NOT EXISTS (SELECT FROM first_outcome WHERE id = delivery_id OFFSET 0)
                  AND NOT EXISTS (SELECT FROM work WHERE id = delivery_id OFFSET 0)
                        """).param("ids", SqlArrays.ids(deliveryIds)).update();
    }
}
