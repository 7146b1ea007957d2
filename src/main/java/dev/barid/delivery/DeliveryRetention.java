package dev.barid.delivery;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.DeliveryIdStore;
import dev.barid.notification.model.NotificationStore;
import dev.barid.queue.WorkStore;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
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
    /** A node whose clock is behind can date a delivery before its notification. */
    private static final Duration CLOCK_SLACK = Duration.ofSeconds(5);

    private final JdbcClient jdbc;
    private final WorkStore work;
    private final Clock clock;
    private final DeliveryIdStore deliveryIds;
    private final NotificationStore notifications;
    private final Shards shards;

    DeliveryRetention(
            JdbcClient jdbc,
            WorkStore work,
            Clock clock,
            DeliveryIdStore deliveryIds,
            NotificationStore notifications,
            Shards shards) {
        this.clock = clock;
        this.work = work;
        this.jdbc = jdbc;
        this.deliveryIds = deliveryIds;
        this.notifications = notifications;
        this.shards = shards;
    }

    /** By the indexes, with no pass over the day. It notes all of them, or else at least {@code enough}. */
    public void recordStragglers(Partitions.Day day, int enough) {
        // Only a bitmap scan can read a block range index.
        jdbc.sql("SET LOCAL enable_bitmapscan = on").update();
        var found = new HashSet<>(
                idsIn(day, enough, "SELECT id FROM work WHERE id >= :first AND id < :next AND group_id IS NOT NULL"));
        shards.awaitAllCommits();
        found.addAll(idsIn(day, enough, """
                SELECT id FROM (SELECT id FROM delivery_%1$s WHERE watch_until > :now
                                UNION ALL SELECT id FROM delivery_state_%1$s WHERE watch_until > :now) AS watched,
                    LATERAL (SELECT watch_until FROM delivery_history WHERE id = watched.id OFFSET 0) AS latest
                WHERE watch_until > :now
                """.formatted(day.suffix())));
        var staying = new ArrayList<>(idsIn(day, Integer.MAX_VALUE, """
                SELECT id FROM notification WHERE id < :latest AND (NOT campaign OR EXISTS (
                    SELECT FROM run WHERE notification_id = notification.id AND ended_at IS NULL OFFSET 0))
                """));
        shards.awaitAllCommits();
        staying.addAll(idsIn(day, Integer.MAX_VALUE, "SELECT id FROM past_notification WHERE id < :latest"));
        deliveryIds.withAny(staying, ids -> {
            ids.stream().filter(day::holds).forEach(found::add);
            // A notification is left once its ids are beyond the day.
            return ids.stream()
                    .filter(id -> found.size() >= enough || !Ids.timeOf(id).isBefore(day.end()))
                    .toList();
        });
        note(found);
    }

    private List<UUID> idsIn(Partitions.Day day, int limit, String sql) {
        return jdbc.sql(sql + " LIMIT :limit")
                .param("now", Row.timestamp(clock.instant()))
                .param("first", day.firstId())
                .param("next", day.nextId())
                .param("latest", Ids.lowerBound(day.end().plus(CLOCK_SLACK)))
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    private void note(Collection<UUID> stragglers) {
        jdbc.sql("INSERT INTO straggler SELECT unnest(:ids::uuid[]) ON CONFLICT DO NOTHING")
                .param("ids", SqlArrays.ids(stragglers))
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
        var ids = new TreeSet<>(Ids.ORDER);
        ids.addAll(idsBetween("work WHERE group_id IS NOT NULL AND", after, before, limit));
        shards.awaitAllCommits();
        ids.addAll(idsBetween("first_outcome WHERE", after, before, limit));
        return ids.stream().limit(limit).toList();
    }

    private List<UUID> idsBetween(String source, UUID after, UUID before, int limit) {
        return jdbc.sql("SELECT id FROM " + source + " id > ? AND id < ? ORDER BY id LIMIT ?")
                .params(after, before, limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** Notes the stragglers among these, and returns the others in their order. */
    public List<UUID> deletable(List<UUID> ids) {
        note(staying(ids));
        Set<UUID> noted = among(ids, "SELECT delivery_id AS id FROM straggler WHERE delivery_id = ANY(:ids)");
        return ids.stream().filter(not(noted::contains)).toList();
    }

    /** The stragglers among these that need stay no longer, in their order. */
    public List<UUID> lockFinished(List<UUID> ids) {
        work.lock(ids);
        return ids.stream().filter(not(staying(ids)::contains)).toList();
    }

    private Set<UUID> staying(List<UUID> ids) {
        record Written(UUID id, UUID notification, boolean watched) {}
        if (ids.isEmpty()) {
            return Set.of();
        }
        var staying = new HashSet<>(among(ids, "SELECT id FROM work WHERE id = ANY(:ids) AND group_id IS NOT NULL"));
        shards.awaitCommits(ids);
        List<Written> written = jdbc.sql("""
                        SELECT id, notification_id, watch_until > :now AS watched FROM delivery_history
                        WHERE id = ANY(:ids) AND id BETWEEN :first AND :last
                        """)
                .params(Partitions.idRangeParams(ids))
                .param("now", Row.timestamp(clock.instant()))
                .query(Row.mapper(row -> new Written(row.id("id"), row.id("notification_id"), row.bool("watched"))))
                .list();
        Set<UUID> owners = written.stream().map(Written::notification).collect(toSet());
        var needed = new HashSet<>(among(owners, """
                SELECT id FROM unnest(:ids::uuid[]) AS owner(id)
                WHERE EXISTS (SELECT FROM run WHERE notification_id = owner.id AND ended_at IS NULL OFFSET 0)
                """));
        notifications.find(owners).stream()
                .filter(notification -> !notification.header().campaign())
                .forEach(request -> needed.add(request.id()));
        written.stream()
                .filter(each -> each.watched() || needed.contains(each.notification()))
                .forEach(each -> staying.add(each.id()));
        return staying;
    }

    private Set<UUID> among(Collection<UUID> ids, String sql) {
        return jdbc.sql(sql)
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }

    /** In the order of the ids. Only the hub's own ids, names and codes: nothing that a caller or a provider wrote. */
    public List<String> archiveLines(List<UUID> ids) {
        List<String> editions = jdbc.sql("SELECT DISTINCT edition FROM first_outcome WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row -> row.text("edition")))
                .list();
        Map<String, String> types = jdbc.sql(
                        "SELECT digest, content -> 'rules' ->> 'type' AS type FROM edition WHERE digest = ANY(:digests)")
                .param("digests", SqlArrays.texts(editions))
                .query(Row.toMap(row -> row.text("digest"), row -> row.text("type")));
        return jdbc.sql("""
                        SELECT jsonb_build_object(
                            'delivery_id', id, 'notification_id', notification_id, 'tenant', tenant,
                            'notification_type', :types::jsonb ->> edition, 'traffic_class', traffic_class, 'channel', channel,
                            'state', state, 'status_reason', CASE WHEN unheard THEN 'delivery_unknown' ELSE status_reason END,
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
                        FROM (SELECT *, state = 'PROVIDER_ACCEPTED' AND watch_until <= :now AS unheard FROM delivery_history
                              WHERE id = ANY(:ids)) AS chosen
                        ORDER BY id
                        """)
                .param("ids", SqlArrays.ids(ids))
                .param("types", Json.text(types))
                .param("now", Row.timestamp(clock.instant()))
                .query(Row.mapper(row -> row.text("line")))
                .list();
    }

    public void remove(List<UUID> ids) {
        for (String table : List.of("attempt", "delivery_event", "straggler")) {
            delete(table, "delivery_id", ids);
        }
        for (String table : List.of("delivery_state", "delivery_v10", "delivery")) {
            delete(table, "id", ids);
        }
    }

    private void delete(String table, String idColumn, List<UUID> ids) {
        jdbc.sql("DELETE FROM " + table + " WHERE " + idColumn + " = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }

    /** Of those that came just as their deliveries went. */
    public void removeStrayEvents(List<UUID> ids) {
        var known = new HashSet<>(among(ids, "SELECT id FROM work WHERE id = ANY(:ids)"));
        shards.awaitCommits(ids);
        known.addAll(among(ids, "SELECT id FROM first_outcome WHERE id = ANY(:ids)"));
        delete(
                "delivery_event_old",
                "delivery_id",
                ids.stream().filter(not(known::contains)).toList());
    }
}
