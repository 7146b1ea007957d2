package dev.barid.delivery;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneMessage;
import dev.barid.queue.WorkQueue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** The statements that move deliveries through a lane. A delivery is ready exactly when it has a {@code turn}. */
@Component
class LaneStore {
    /** What a review or a release would find to do in a class. */
    record Pulse(boolean reviewsDue, boolean leasesLapsed, List<String> readyChannels) {}

    private final JdbcClient jdbc;

    LaneStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** One statement, as an idle hub asks several times a second. */
    Pulse pulse(TrafficClass trafficClass, Instant now) {
        return jdbc.sql("""
                SELECT (SELECT min(review_at) FROM delivery WHERE traffic_class = :class AND review_at <= :now) IS NOT NULL AS reviews_due,
                       (SELECT min(lease_until) FROM delivery WHERE traffic_class = :class AND lease_until < now()) IS NOT NULL AS leases_lapsed,
                       (SELECT coalesce(string_agg(wanted, ','), '') FROM unnest(:channels) AS wanted
                        WHERE (SELECT min(accounts) FROM delivery
                               WHERE turn IS NOT NULL AND traffic_class = :class AND channel = wanted) IS NOT NULL) AS ready
                """)
                .param("class", trafficClass.toString())
                .param("now", Row.timestamp(now))
                .param(
                        "channels",
                        Stream.of(Channel.values()).map(Channel::toString).toArray(String[]::new))
                .query(Row.mapper(row -> new Pulse(
                        row.bool("reviews_due"),
                        row.bool("leases_lapsed"),
                        List.of(StringUtils.commaDelimitedListToStringArray(row.text("ready"))))))
                .single();
    }

    /** Skips through the index from flow to flow, so the cost does not grow with the backlog. */
    List<FairnessKey> readyFlows(Lane lane) {
        return inLane(lane, """
                WITH RECURSIVE flow AS (
                    (SELECT accounts, tenant FROM delivery
                     WHERE turn IS NOT NULL AND traffic_class = :class AND channel = :channel
                     ORDER BY accounts, tenant LIMIT 1)
                    UNION ALL
                    SELECT following.* FROM flow, LATERAL (
                        SELECT accounts, tenant FROM delivery
                        WHERE turn IS NOT NULL AND traffic_class = :class AND channel = :channel
                          AND (accounts, tenant) > (flow.accounts, flow.tenant)
                        ORDER BY accounts, tenant LIMIT 1) AS following)
                SELECT * FROM flow
                """)
                .query(Row.mapper(row -> new FairnessKey(AccountOrder.parse(row.text("accounts")), row.text("tenant"))))
                .list();
    }

    Map<String, Integer> openReleases(Lane lane) {
        return inLane(lane, """
                SELECT released_to, count(DISTINCT release) FROM delivery
                WHERE traffic_class = :class AND lease_until IS NOT NULL AND channel = :channel AND state = 'QUEUED'
                GROUP BY released_to
                """).query(Row.toMap(row -> row.text("released_to"), row -> row.integer("count")));
    }

    List<Delivery> lockNext(Lane lane, Map<FairnessKey, Integer> quotas) {
        return lockReady(lane, quotas, "turn, id");
    }

    /** The least tried come first. It sorts all that is ready, so it is for probes only. */
    List<Delivery> lockNewest(Lane lane, Map<FairnessKey, Integer> quotas) {
        return lockReady(lane, quotas, "calls, id DESC");
    }

    private List<Delivery> lockReady(Lane lane, Map<FairnessKey, Integer> quotas, String order) {
        return inLane(lane, """
                SELECT next.* FROM unnest(:accounts::text[], :tenants::text[], :quotas::int[]) AS flow(accounts, tenant, quota),
                LATERAL (
                    SELECT %s FROM delivery
                    WHERE turn IS NOT NULL AND traffic_class = :class AND channel = :channel
                      AND accounts = flow.accounts AND tenant = flow.tenant
                    ORDER BY %s LIMIT flow.quota FOR UPDATE SKIP LOCKED) AS next
                """.formatted(DeliveryRows.COLUMNS, order))
                .params(SqlArrays.of(quotas.entrySet())
                        .add("accounts", quota -> quota.getKey().accounts())
                        .add("tenants", quota -> quota.getKey().tenant())
                        .add("quotas", Map.Entry::getValue))
                .query(DeliveryRows.mapper(jdbc))
                .list();
    }

    /** For deliveries that this transaction has locked. From here the lease, and not the expiry, is their deadline. */
    void queue(LaneMessage laneMessage) {
        jdbc.sql("""
                UPDATE delivery
                SET state = 'QUEUED', turn = NULL, review_at = fallback_at, release = :release, released_to = :account,
                    lease_until = clock_timestamp() + make_interval(secs => :lease)
                WHERE id = ANY(:ids) AND id BETWEEN :first AND :last
                """)
                .params(Partitions.idRangeParams(laneMessage.ids()))
                .param("release", laneMessage.number())
                .param("account", laneMessage.account())
                .param("lease", LaneMessage.LEASE.toSeconds())
                .update();
    }

    List<Delivery> queuedUnder(LaneMessage laneMessage) {
        return jdbc.sql(
                        "SELECT " + DeliveryRows.COLUMNS
                                + " FROM delivery WHERE id = ANY(:ids) AND id BETWEEN :first AND :last AND state = 'QUEUED' AND release = :release")
                .params(Partitions.idRangeParams(laneMessage.ids()))
                .param("release", laneMessage.number())
                .query(DeliveryRows.mapper(jdbc))
                .list();
    }

    /** Commit before calling a provider. A stale or doubled lane message claims nothing, nor does a late or halted one. */
    Set<UUID> claim(LaneMessage laneMessage, List<DeliveryJob> jobs, Duration lease, Instant now) {
        return jdbc.sql("""
                WITH queued AS MATERIALIZED (
                    SELECT id FROM delivery
                    WHERE id = ANY(:ids) AND id BETWEEN :first AND :last
                      AND state = 'QUEUED' AND release = :release AND expires_at > :now
                      AND (SELECT control FROM notification WHERE id = notification_id) = 'ACTIVE'
                      -- A receipt for the last call cancels its retry from the moment that it is stored.
                      AND NOT (maybe_sent AND EXISTS (
                          SELECT FROM delivery_event WHERE delivery_id = delivery.id AND attempt = calls AND report NOT IN ('unmapped', 'noted')))
                    ORDER BY id FOR UPDATE)
                UPDATE delivery
                SET state = 'SENDING', calls = calls + 1, account = released_to, sender = job.sender,
                    content_hash = job.content_hash, claimed_at = :now, lease_until = now() + make_interval(secs => :lease)
                FROM queued JOIN unnest(:ids::uuid[], :senders::text[], :hashes::text[]) AS job(id, sender, content_hash) USING (id)
                WHERE delivery.id = queued.id
                RETURNING delivery.id
                """)
                .param("release", laneMessage.number())
                .param("now", Row.timestamp(now))
                .param("lease", lease.toSeconds())
                .params(Partitions.idRangeParams(
                        jobs.stream().map(job -> job.attempt().work()).toList()))
                .params(SqlArrays.of(jobs).add("senders", DeliveryJob::from).add("hashes", DeliveryJob::contentHash))
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }

    WorkQueue.Depth depth(Lane lane) {
        return inLane(lane, """
                SELECT ready, queued, sending, least(oldest_ready, oldest_queued)::uuid AS oldest FROM
                    (SELECT count(*) AS ready, min(id::text) AS oldest_ready FROM (
                        SELECT id FROM delivery WHERE turn IS NOT NULL AND traffic_class = :class AND channel = :channel
                        LIMIT :most) AS counted) AS waiting,
                    (SELECT count(*) FILTER (WHERE state = 'QUEUED') AS queued, count(*) FILTER (WHERE state = 'SENDING') AS sending,
                            min(id::text) FILTER (WHERE state = 'QUEUED') AS oldest_queued
                     FROM delivery WHERE traffic_class = :class AND lease_until IS NOT NULL AND channel = :channel) AS leased
                """)
                .param("most", WorkQueue.Depth.MOST_COUNTED)
                .query(Row.mapper(WorkQueue.Depth::read))
                .single();
    }

    private JdbcClient.StatementSpec inLane(Lane lane, String sql) {
        return jdbc.sql(sql).param("class", lane.trafficClass().toString()).param("channel", lane.kind());
    }
}
