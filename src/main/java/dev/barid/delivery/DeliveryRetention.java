package dev.barid.delivery;

import static java.util.stream.Collectors.joining;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * The deliveries of days that are due to go. A straggler is one that has to stay: it is pending, or its request is
 * still counted from it. One that need not stay never comes to need it, so stragglers can be noted ahead of the drop.
 */
@Component
public class DeliveryRetention {
    /** Waits for anything, a receipt too, or is in a lane, or can be replayed. Each has an index. */
    private static final List<String> WAYS_TO_BE_PENDING = List.of(
            "delivery.review_at IS NOT NULL",
            "delivery.lease_until IS NOT NULL",
            "delivery.state = 'DEAD_LETTER' AND delivery.expires_at > :now");

    static final String PENDING = "(" + String.join(" OR ", WAYS_TO_BE_PENDING) + ")";

    private static final String STAYS = "(" + PENDING
            + " OR (NOT delivery.campaign AND EXISTS (SELECT FROM notification WHERE id = notification_id OFFSET 0)))";

    /** A node whose clock is behind can date a delivery before its notification. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(5);

    private final JdbcClient jdbc;

    DeliveryRetention(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** By the indexes, with no pass over the day. It notes all of them, or else at least {@code enough}. */
    public void recordStragglers(Partitions.Day day, Instant now, int enough) {
        String table = "delivery_" + day.suffix() + " AS delivery";
        String ways = Stream.concat(
                        WAYS_TO_BE_PENDING.stream().map(pending -> "SELECT id FROM " + table + " WHERE " + pending),
                        Stream.of("""
                                SELECT own.id FROM notification, LATERAL (SELECT id FROM %s WHERE notification_id = notification.id OFFSET 0) AS own
                                WHERE notification.id < :next AND NOT campaign""".formatted(table)))
                .map(way -> "(" + way + " LIMIT :enough)")
                .collect(joining(" UNION "));
        jdbc.sql("INSERT INTO straggler " + ways + " ON CONFLICT DO NOTHING")
                .param("now", Row.timestamp(now))
                .param("next", Ids.lowerBound(day.end().plus(CLOCK_SLACK)))
                .param("enough", enough)
                .update();
    }

    public List<UUID> stragglersOf(Partitions.Day day, int limit) {
        return jdbc.sql("SELECT delivery_id FROM straggler WHERE delivery_id >= ? AND delivery_id < ? LIMIT ?")
                .params(day.firstId(), day.nextId(), limit)
                .query(Row.mapper(row -> row.id("delivery_id")))
                .list();
    }

    /** Notes the stragglers among these, and returns the others in their order. */
    public List<UUID> deletable(List<UUID> ids, Instant now) {
        return idsOf(ids, now, """
                WITH staying AS MATERIALIZED (SELECT id FROM delivery WHERE id = ANY(:ids) AND %s),
                     noted AS (INSERT INTO straggler SELECT id FROM staying ON CONFLICT DO NOTHING)
                SELECT unnest(:ids::uuid[]) AS id
                EXCEPT SELECT id FROM staying
                EXCEPT SELECT delivery_id FROM straggler WHERE delivery_id = ANY(:ids)
                ORDER BY id
                """.formatted(STAYS));
    }

    /** The stragglers among these that need stay no longer, in their order. */
    public List<UUID> lockFinished(List<UUID> ids, Instant now) {
        return idsOf(
                ids,
                now,
                "SELECT id FROM delivery WHERE id = ANY(:ids) AND NOT " + STAYS
                        + " ORDER BY id FOR UPDATE SKIP LOCKED");
    }

    private List<UUID> idsOf(List<UUID> among, Instant now, String sql) {
        return jdbc.sql(sql)
                .param("ids", SqlArrays.ids(among))
                .param("now", Row.timestamp(now))
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** In the order of the ids. Only the hub's own ids, names and codes: nothing that a caller or a provider wrote. */
    public List<String> archiveLines(List<UUID> ids) {
        return jdbc.sql("""
                        WITH chosen AS MATERIALIZED (SELECT * FROM delivery WHERE id = ANY(:ids)),
                             typed AS MATERIALIZED (
                                 SELECT digest, content -> 'rules' ->> 'type' AS type FROM edition
                                 WHERE digest = ANY(ARRAY(SELECT DISTINCT edition FROM chosen)))
                        SELECT jsonb_build_object(
                            'delivery_id', id, 'notification_id', notification_id, 'tenant', tenant, 'notification_type', type,
                            'traffic_class', traffic_class, 'channel', channel, 'state', state, 'status_reason', status_reason,
                            'version', version, 'provider', account, 'fallback_of', fallback_of,
                            'attempts', to_jsonb(ARRAY(
                                SELECT jsonb_build_object('number', number, 'provider', account, 'started_at', started_at,
                                                          'ended_at', ended_at, 'outcome', outcome, 'possibly_sent', possibly_sent)
                                FROM attempt WHERE delivery_id = chosen.id ORDER BY number)),
                            'events', to_jsonb(ARRAY(
                                SELECT jsonb_build_object('attempt', attempt, 'type', report, 'refusal', refusal, 'source', source,
                                                          'received_at', received_at)
                                FROM delivery_event WHERE delivery_id = chosen.id ORDER BY received_at, key)))::text AS line
                        FROM chosen LEFT JOIN typed ON digest = edition ORDER BY id
                        """)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.text("line")))
                .list();
    }

    public void remove(List<UUID> ids) {
        jdbc.sql("""
                        WITH attempts AS (DELETE FROM attempt WHERE delivery_id = ANY(:ids)),
                             events AS (DELETE FROM delivery_event WHERE delivery_id = ANY(:ids)),
                             noted AS (DELETE FROM straggler WHERE delivery_id = ANY(:ids))
                        DELETE FROM delivery WHERE id = ANY(:ids)
                        """).param("ids", SqlArrays.ids(ids)).update();
    }

    /** Of those that came just as their deliveries went. */
    public void removeStrayEvents(List<UUID> deliveryIds) {
        jdbc.sql("""
                        DELETE FROM delivery_event_old
                        WHERE delivery_id = ANY(:ids) AND NOT EXISTS (SELECT FROM delivery WHERE id = delivery_id OFFSET 0)
                        """).param("ids", SqlArrays.ids(deliveryIds)).update();
    }
}
