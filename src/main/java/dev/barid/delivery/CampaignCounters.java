package dev.barid.delivery;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.Lane;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Campaigns' counts by state: what has been rolled up, plus the {@link CountDeltas} since. */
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

    private final Map<TrafficClass, Long> drained = new ConcurrentHashMap<>();
    private final JdbcClient jdbc;

    private final DeliveryListStore store;
    private final ApplicationEventPublisher events;
    private final CountDeltas deltas;
    private final TypeSnapshotStore snapshots;

    CampaignCounters(
            JdbcClient jdbc,
            DeliveryListStore store,
            ApplicationEventPublisher events,
            CountDeltas deltas,
            TypeSnapshotStore snapshots) {
        this.snapshots = snapshots;
        this.deltas = deltas;
        this.events = events;
        this.store = store;
        this.jdbc = jdbc;
    }

    public void initialise(NotificationHeader header, long recipients) {
        deltas.expect(
                snapshots.of(header).openingChannels().stream()
                        .map(channel -> DeliveryChanges.Source.of(header, channel, snapshots))
                        .toList(),
                recipients);
    }

    /** The counts of a scheduled request that has no deliveries yet. */
    public List<DeliveryCount> waiting(NotificationHeader header, long recipients) {
        return snapshots.of(header).openingChannels().stream()
                .map(channel ->
                        new DeliveryCount(channel, DeliveryState.PLANNED, CountedState.Reach.NOT_YET, recipients))
                .toList();
    }

    void noteDrained(DeliveryChanges changes) {
        changes.moves().forEach((move, count) -> {
            if (move.source().campaign() != null
                    && move.from() != null
                    && move.from().reach() == CountedState.Reach.DUE) {
                TrafficClass trafficClass = move.source().trafficClass();
                if (drained.merge(trafficClass, count, Long::sum) % DRAINED_PER_EVENT < count) {
                    Database.afterCommit(() -> events.publishEvent(new BatchDrained(trafficClass)));
                }
            }
        });
    }

    public List<Backlog> backlogsOf(Collection<UUID> campaigns) {
        return jdbc.sql("""
                        SELECT notification_id, channel, drained, due - (
                            SELECT coalesce(sum(cardinality(work)), 0) FROM lease WHERE lane = channel || '.' || traffic_class) AS ready
                        FROM (
                            SELECT notification_id, channel, coalesce(sum(count) FILTER (WHERE reach = 'DUE'), 0) AS due,
                                   coalesce(sum(count) FILTER (WHERE reach NOT IN ('DUE', 'NOT_YET')), 0) AS drained
                            FROM campaign_count WHERE notification_id = ANY(:ids) GROUP BY notification_id, channel) AS counted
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
        SELECT coalesce(sum(count), 0) FROM campaign, LATERAL (
            SELECT * FROM campaign_count WHERE notification_id = campaign.notification_id OFFSET 0) AS counted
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
                    SELECT channel, state, reach, count FROM campaign_count WHERE notification_id = :id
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
