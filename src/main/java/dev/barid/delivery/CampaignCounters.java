package dev.barid.delivery;

import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Channel;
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
import java.util.function.ToLongBiFunction;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Campaigns' counts by state. Each connection adds to rows of its own, so no writer waits for another. */
@Component
public class CampaignCounters {
    private record Key(UUID notificationId, Channel channel, CountedState stage) {}

    private final JdbcClient jdbc;

    private final DeliveryListStore store;

    CampaignCounters(JdbcClient jdbc, DeliveryListStore store) {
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

    /** How many deliveries of a notification are due on a channel. */
    public ToLongBiFunction<UUID, Channel> countDue(Collection<UUID> notificationIds) {
        Map<Map.Entry<UUID, Channel>, Long> due = jdbc.sql("""
                SELECT notification_id, channel, sum(count) FROM tally WHERE notification_id = ANY(:ids) AND reach = 'DUE'
                GROUP BY notification_id, channel
                """)
                .param("ids", SqlArrays.ids(notificationIds))
                .query(Row.toMap(
                        row -> Map.entry(row.id("notification_id"), row.enumValue("channel", Channel.class)),
                        row -> row.bigint("sum")));
        return (id, channel) -> due.getOrDefault(Map.entry(id, channel), 0L);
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
