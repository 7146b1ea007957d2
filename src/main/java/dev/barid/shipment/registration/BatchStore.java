package dev.barid.shipment.registration;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.LaneDepth;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.store.BacklogKey;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores the batches that are queued or in flight, and counts the parcels that are due for one. */
@Component
class BatchStore {
    /** A backlog is counted only up to this number, which is more than a lane holds. */
    private static final int MAX_COUNTED = 400;

    /** The parcels of one backlog that are due. */
    record DueWork(BacklogKey backlog, int records, long bytes, Instant oldest) {}

    /** @param manifest the ids of the batch's parcels; empty until the rate limiter allows its call */
    record Batch(UUID id, String account, String tenant, List<UUID> manifest) {}

    private final JdbcClient jdbc;

    BatchStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns the backlogs with due parcels, by account. */
    Map<String, List<DueWork>> due(TrafficClass lane, Instant now) {
        return due(lane, now, MAX_COUNTED).stream()
                .collect(groupingBy(due -> due.backlog().account()));
    }

    List<DueWork> due(TrafficClass lane, String account, Instant now) {
        return due(lane, now).getOrDefault(account, List.of());
    }

    /** The recursive query skips through the index from one backlog to the next, instead of reading every parcel. */
    private List<DueWork> due(TrafficClass lane, Instant now, int limit) {
        return inLane(lane, """
                WITH RECURSIVE backlog AS (
                    (SELECT account, turn_of, errand FROM parcel WHERE lane = :lane AND errand IS NOT NULL AND batch IS NULL
                     ORDER BY account, turn_of, errand LIMIT 1)
                    UNION ALL
                    SELECT following.* FROM backlog, LATERAL (
                        SELECT account, turn_of, errand FROM parcel
                        WHERE lane = :lane AND errand IS NOT NULL AND batch IS NULL
                          AND (account, turn_of, errand) > (backlog.account, backlog.turn_of, backlog.errand)
                        ORDER BY account, turn_of, errand LIMIT 1) AS following)
                SELECT * FROM backlog, LATERAL (
                    SELECT count(*) AS records, sum(bytes) AS bytes, min(due_at) AS oldest FROM (
                        SELECT bytes, due_at FROM parcel
                        WHERE lane = :lane AND account = backlog.account AND turn_of = backlog.turn_of AND errand = backlog.errand
                          AND batch IS NULL AND due_at <= :now
                        ORDER BY due_at LIMIT :limit) AS first) AS due
                WHERE records > 0
                """)
                .param("now", Row.timestamp(now))
                .param("limit", limit)
                .query(Row.mapper(row -> new DueWork(
                        new BacklogKey(
                                lane,
                                row.text("account"),
                                row.text("turn_of"),
                                row.enumValue("errand", ParcelOperation.class)),
                        row.integer("records"),
                        row.bigint("bytes"),
                        row.instant("oldest"))))
                .list();
    }

    /** Adds a batch whose call is about to begin. */
    void add(TrafficClass lane, Batch batch, Duration lease) {
        inLane(lane, """
                        INSERT INTO batch (id, tenant, account, lane, release, lease_until, manifest)
                        VALUES (:id, :tenant, :account, :lane, 0, now() + make_interval(secs => :lease), :manifest)
                        """)
                .param("id", batch.id())
                .param("tenant", batch.tenant())
                .param("account", batch.account())
                .param("lease", lease.toSeconds())
                .param("manifest", SqlArrays.ids(batch.manifest()))
                .update();
    }

    List<Batch> take(Collection<UUID> ids) {
        return batches(
                jdbc.sql("DELETE FROM batch WHERE id = ANY(:ids) RETURNING *").param("ids", SqlArrays.ids(ids)));
    }

    /** @param inFlightToo whether to take batches whose call had begun, besides those whose lane message was lost */
    List<Batch> takeExpired(TrafficClass lane, boolean inFlightToo) {
        return batches(inLane(lane, """
                DELETE FROM batch WHERE id = ANY(ARRAY(
                    SELECT id FROM batch WHERE lane = :lane AND lease_until < now() AND (:inFlightToo OR manifest IS NULL) FOR UPDATE SKIP LOCKED))
                RETURNING *
                """).param("inFlightToo", inFlightToo));
    }

    /** Whether a lease or an age limit has passed. */
    boolean needsSweeping(TrafficClass lane, Instant now) {
        return inLane(lane, """
                SELECT EXISTS (SELECT FROM batch WHERE lane = :lane AND lease_until < now())
                    OR EXISTS (SELECT FROM parcel WHERE lane = :lane AND expires_at <= :now AND batch IS NULL)
                """)
                .param("now", Row.timestamp(now))
                .query(Boolean.class)
                .single();
    }

    /** Counts records. None is ever "queued", as a batch is empty until its call. */
    LaneDepth depth(TrafficClass lane, Instant now) {
        List<DueWork> due = due(lane, now, LaneDepth.MOST_COUNTED);
        long ready = due.stream().mapToLong(DueWork::records).sum();
        long sending = inLane(lane, "SELECT coalesce(sum(cardinality(manifest)), 0) FROM batch WHERE lane = :lane")
                .query(Long.class)
                .single();
        Instant oldest =
                due.stream().map(DueWork::oldest).min(Comparator.naturalOrder()).orElse(null);
        return new LaneDepth(Math.min(LaneDepth.MOST_COUNTED, ready), sending, oldest);
    }

    private static List<Batch> batches(JdbcClient.StatementSpec statement) {
        return statement
                .query(Row.mapper(
                        row -> new Batch(row.id("id"), row.text("account"), row.text("tenant"), row.ids("manifest"))))
                .list();
    }

    private JdbcClient.StatementSpec inLane(TrafficClass lane, String sql) {
        return jdbc.sql(sql).param("lane", lane.toString());
    }
}
