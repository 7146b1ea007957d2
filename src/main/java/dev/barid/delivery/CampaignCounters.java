package dev.barid.delivery;

import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.queue.Lane;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Campaigns' counts by state. Each connection adds to rows of its own, so no writer waits for another. */
@Component
public class CampaignCounters {
    private static final int DRAINED_PER_EVENT = 1_000;

    /** Another batch of campaigns' deliveries has left the lanes of a class through this node. */
    public record BatchDrained(TrafficClass trafficClass) {}

    /**
     * A campaign's deliveries on one channel.
     *
     * @param ready those that wait for their turn. It errs low, as all that the lane has claimed is taken off
     * @param drained those that were made, and are not due
     */
    public record Backlog(UUID notificationId, Channel channel, long ready, long drained) {}

    private record Key(UUID notificationId, Channel channel, CountedState stage) {}

    private final Map<TrafficClass, Long> drained = new ConcurrentHashMap<>();
    private final JdbcClient jdbc;

    private final DeliveryListStore store;
    private final ApplicationEventPublisher events;

    CampaignCounters(JdbcClient jdbc, DeliveryListStore store, ApplicationEventPublisher events) {
        this.events = events;
        this.store = store;
        this.jdbc = jdbc;
    }

    public void initialise(UUID notificationId, List<Channel> channels, long recipients) {
        add(channels.stream()
                .collect(toMap(
                        channel -> new Key(notificationId, channel, CountedState.WAITING), channel -> recipients)));
    }

    /** Counts the moves that these have made since they were read. */
    void follow(List<Delivery> deliveries) {
        var changes = new HashMap<Key, Long>();
        for (Delivery delivery : deliveries) {
            NotificationHeader header = delivery.plan().header();
            if (header.campaign()) {
                if (delivery.saved != null) {
                    if (delivery.saved.reach() == CountedState.Reach.DUE
                            && drained.merge(header.trafficClass(), 1L, Long::sum) % DRAINED_PER_EVENT == 0) {
                        Database.afterCommit(() -> events.publishEvent(new BatchDrained(header.trafficClass())));
                    }
                    changes.merge(
                            new Key(header.notificationId(), delivery.plan().channel(), delivery.saved),
                            -1L,
                            Long::sum);
                }
                changes.merge(
                        new Key(header.notificationId(), delivery.plan().channel(), delivery.stage()), 1L, Long::sum);
            }
        }
        changes.values().removeIf(change -> change == 0);
        if (!changes.isEmpty()) {
            add(changes);
        }
    }

    private void add(Map<Key, Long> changes) {
        jdbc.sql("""
                INSERT INTO tally (notification_id, channel, state, reach, count, writer)
                SELECT *, pg_backend_pid() FROM unnest(:ids::uuid[], :channels::text[], :states::text[], :reaches::text[], :changes::bigint[])
                ON CONFLICT (notification_id, channel, state, reach, writer) DO UPDATE SET count = tally.count + excluded.count
                """)
                .params(SqlArrays.of(changes.entrySet())
                        .add("ids", change -> change.getKey().notificationId())
                        .add("channels", change -> change.getKey().channel())
                        .add("states", change -> change.getKey().stage().state())
                        .add("reaches", change -> change.getKey().stage().reach())
                        .add("changes", Map.Entry::getValue))
                .update();
    }

    public List<Backlog> backlogsOf(Collection<UUID> campaigns) {
        return jdbc.sql("""
                        SELECT notification_id, channel, drained, due - (
                            SELECT coalesce(sum(cardinality(work)), 0) FROM lease WHERE lane = channel || '.' || traffic_class) AS ready
                        FROM (
                            SELECT notification_id, channel, coalesce(sum(count) FILTER (WHERE reach = 'DUE'), 0) AS due,
                                   coalesce(sum(count) FILTER (WHERE reach NOT IN ('DUE', 'NOT_YET')), 0) AS drained
                            FROM tally WHERE notification_id = ANY(:ids) GROUP BY notification_id, channel) AS counted
                        JOIN campaign USING (notification_id)
                        """)
                .param("ids", SqlArrays.ids(campaigns))
                .query(Row.mapper(row -> new Backlog(
                        row.id("notification_id"),
                        row.enumValue("channel", Channel.class),
                        row.bigint("ready"),
                        row.bigint("drained"))))
                .list();
    }

    /** Of the campaigns whose next recipients are due within seconds. */
    long yetToCome(Lane lane, Instant now) {
        return jdbc.sql("""
        SELECT coalesce(sum(count), 0) FROM campaign JOIN tally USING (notification_id)
        WHERE traffic_class = ? AND due_at <= ? AND channel = ? AND reach = 'NOT_YET'
        """)
                .params(lane.trafficClass().toString(), Row.timestamp(now.plusSeconds(10)), lane.kind())
                .query(Long.class)
                .single();
    }

    /** One statement, so that they add up. What is being sent is bounded, and is counted as it stands. */
    public List<DeliveryCount> count(NotificationHeader header) {
        if (!header.campaign()) {
            return store.count(header.notificationId());
        }
        return jdbc.sql("""
                WITH leased AS MATERIALIZED (
                    SELECT split_part(lane, '.', 1) AS channel FROM lease, LATERAL (
                                SELECT FROM work WHERE id = ANY(lease.work) AND work.lease = lease.id AND group_id::text = :id::text OFFSET 0) AS own
                            WHERE split_part(lane, '.', 2) = :class)
                SELECT channel, state, reach, sum(count) FROM (
                    SELECT channel, state, reach, count FROM tally WHERE notification_id = :id
                    UNION ALL SELECT channel, 'SENDING', 'DUE', 1 FROM leased
                    UNION ALL SELECT channel, 'PLANNED', 'DUE', -1 FROM leased) AS part
                GROUP BY channel, state, reach HAVING sum(count) <> 0
                """)
                .param("id", header.notificationId())
                .param("class", header.trafficClass().toString())
                .query(Row.mapper(row -> new DeliveryCount(
                        row.enumValue("channel", Channel.class),
                        row.enumValue("state", DeliveryState.class),
                        row.enumValue("reach", CountedState.Reach.class),
                        row.bigint("sum"))))
                .list();
    }
}
