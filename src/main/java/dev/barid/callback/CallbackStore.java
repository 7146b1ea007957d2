package dev.barid.callback;

import dev.barid.callback.CallbackPublisher.Event;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.AttemptId;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneMessage;
import dev.barid.queue.WorkQueue;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores callbacks. A row with a due time waits, a row with a lease is in a lane, and any other is a dead letter. */
@Component
class CallbackStore {
    private static final int SWEEP_BATCH_SIZE = 5_000;

    private record Payload(String type, Instant timestamp, Object data) {}

    private record NewCallback(UUID id, Event event, Instant at) {
        String payload() {
            return Json.text(new Payload(event.type(), at, event.data()));
        }

        boolean isPersonal() {
            return event.data() instanceof ReceivedReply;
        }
    }

    record Claimed(AttemptId attempt, String tenant, String payload) {}

    record Retry(
            UUID id, long release, Instant at, @Nullable String reason) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;

    CallbackStore(JdbcClient jdbc, FieldEncryptor encryptor) {
        this.encryptor = encryptor;
        this.jdbc = jdbc;
    }

    void add(List<Event> events, Instant now) {
        List<NewCallback> rows = events.stream()
                .map(event -> new NewCallback(Ids.at(now), event, now))
                .toList();
        jdbc.sql("""
                INSERT INTO callback (id, tenant, traffic_class, payload, sealed_payload, due_at, expires_at)
                SELECT *, :now, :expiresAt
                FROM unnest(:ids::uuid[], :tenants::text[], :classes::text[], :payloads::text[], :encrypted::bytea[])
                """)
                .param("now", Row.timestamp(now))
                .param("expiresAt", Row.timestamp(now.plus(CallbackPublisher.TTL)))
                .params(SqlArrays.of(rows)
                        .add("ids", NewCallback::id)
                        .add("tenants", row -> row.event().tenant())
                        .add("classes", row -> row.event().lane().trafficClass())
                        .add("payloads", row -> row.isPersonal() ? null : row.payload())
                        .addEncrypted(
                                "encrypted",
                                row -> row.isPersonal() ? encryptor.encrypt(row.id(), row.payload()) : null))
                .update();
    }

    /** Requeues callbacks whose lease has run out, and makes dead letters of those that have expired. */
    void sweep(Lane lane, Instant now) {
        inLane(lane, """
                WITH requeued AS (
                    UPDATE callback SET lease_until = NULL, sending = false, due_at = :now WHERE id = ANY(ARRAY(
                        SELECT id FROM callback WHERE traffic_class = :class AND lease_until < now() LIMIT :limit FOR UPDATE SKIP LOCKED)))
                UPDATE callback SET due_at = NULL WHERE id = ANY(ARRAY(
                    SELECT id FROM callback WHERE traffic_class = :class AND due_at IS NOT NULL AND expires_at <= :now
                    ORDER BY expires_at LIMIT :limit FOR UPDATE SKIP LOCKED))
                """)
                .param("now", Row.timestamp(now))
                .param("limit", SWEEP_BATCH_SIZE)
                .update();
    }

    List<String> tenantsWithWorkDue(Lane lane, Collection<String> tenants, Instant now) {
        return inLane(lane, """
                SELECT wanted FROM unnest(:tenants::text[]) AS wanted
                WHERE (SELECT min(due_at) FROM callback WHERE traffic_class = :class AND tenant = wanted) <= :now
                """)
                .param("tenants", SqlArrays.texts(tenants))
                .param("now", Row.timestamp(now))
                .query(Row.mapper(row -> row.text("wanted")))
                .list();
    }

    /** Counts, by account, the lane messages that still have an unclaimed callback. */
    Map<String, Integer> openLaneMessages(Lane lane) {
        return inLane(lane, """
                SELECT tenant, count(DISTINCT release) FROM callback
                WHERE traffic_class = :class AND lease_until IS NOT NULL AND NOT sending GROUP BY tenant
                """)
                .query(Row.toMap(row -> ReceiverAccounts.nameOf(row.text("tenant")), row -> row.integer("count")));
    }

    List<UUID> queue(LaneMessage laneMessage, String tenant, int limit, Instant now) {
        return inLane(laneMessage.lane(), """
                UPDATE callback SET due_at = NULL, release = :release, lease_until = clock_timestamp() + make_interval(secs => :lease)
                WHERE id = ANY(ARRAY(
                    SELECT id FROM callback WHERE traffic_class = :class AND tenant = :tenant AND due_at <= :now
                    ORDER BY due_at, id LIMIT :limit FOR UPDATE SKIP LOCKED))
                RETURNING id
                """)
                .param("release", laneMessage.number())
                .param("lease", LaneMessage.LEASE.toSeconds())
                .param("tenant", tenant)
                .param("now", Row.timestamp(now))
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** The commit is not flushed, as after a crash the callback is sent again either way. */
    List<Claimed> claim(LaneMessage laneMessage, Duration lease) {
        return queuedUnder(laneMessage, """
                UPDATE callback SET sending = true, calls = calls + 1, lease_until = now() + make_interval(secs => :lease)
                FROM commit_unflushed() WHERE %s RETURNING id, calls, tenant, payload, sealed_payload
                """)
                .param("lease", lease.toSeconds())
                .query(Row.mapper(row -> new Claimed(
                        new AttemptId(row.id("id"), row.integer("calls")), row.text("tenant"), payloadOf(row))))
                .list();
    }

    Map<UUID, String> payloads(List<UUID> ids, String tenant) {
        return jdbc.sql(
                        "SELECT id, payload, sealed_payload FROM callback WHERE id = ANY(:ids) AND tenant || '' = :tenant")
                .param("ids", SqlArrays.ids(ids))
                .param("tenant", tenant)
                .query(Row.toMap(row -> row.id("id"), this::payloadOf));
    }

    private String payloadOf(Row row) throws SQLException {
        Encrypted encrypted = row.encryptedOrNull("sealed_payload");
        return encrypted == null ? row.text("payload") : encryptor.decrypt(row.id("id"), encrypted, String.class);
    }

    void requeue(LaneMessage laneMessage, Instant now) {
        queuedUnder(laneMessage, "UPDATE callback SET lease_until = NULL, due_at = :now WHERE %s")
                .param("now", Row.timestamp(now))
                .update();
    }

    private JdbcClient.StatementSpec queuedUnder(LaneMessage laneMessage, String sql) {
        return jdbc.sql(sql.formatted(
                        "id = ANY(:ids) AND release = :release AND lease_until IS NOT NULL AND NOT sending"))
                .param("ids", SqlArrays.ids(laneMessage.ids()))
                .param("release", laneMessage.number());
    }

    void remove(List<UUID> ids) {
        jdbc.sql("DELETE FROM callback WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }

    /** A retry with no reason was withheld before its call, so the call that the claim counted is taken back. */
    void retry(List<Retry> retries) {
        jdbc.sql("""
                UPDATE callback SET lease_until = NULL, sending = false, due_at = retry.at,
                                    reason = coalesce(retry.reason, callback.reason), calls = calls - (retry.reason IS NULL)::int
                FROM unnest(:ids::uuid[], :releases::bigint[], :times::timestamptz[], :reasons::text[]) AS retry(id, release, at, reason)
                WHERE callback.id = retry.id AND callback.release = retry.release AND sending
                """)
                .params(SqlArrays.of(retries)
                        .add("ids", Retry::id)
                        .add("releases", Retry::release)
                        .add("times", Retry::at)
                        .add("reasons", Retry::reason))
                .update();
    }

    WorkQueue.Depth depth(Lane lane, Collection<String> tenants, Instant now) {
        return inLane(lane, """
                SELECT ready, queued, sending, least(oldest_ready, oldest_queued)::uuid AS oldest FROM
                    (SELECT count(*) AS ready, min(id::text) AS oldest_ready FROM (
                        SELECT id FROM callback WHERE traffic_class = :class AND tenant = ANY(:tenants) AND due_at <= :now LIMIT :limit) AS counted) AS waiting,
                    (SELECT count(*) FILTER (WHERE NOT sending) AS queued, count(*) FILTER (WHERE sending) AS sending,
                            min(id::text) FILTER (WHERE NOT sending) AS oldest_queued
                     FROM callback WHERE traffic_class = :class AND lease_until IS NOT NULL) AS leased
                """)
                .param("tenants", SqlArrays.texts(tenants))
                .param("now", Row.timestamp(now))
                .param("limit", WorkQueue.Depth.MOST_COUNTED)
                .query(Row.mapper(WorkQueue.Depth::read))
                .single();
    }

    private JdbcClient.StatementSpec inLane(Lane lane, String sql) {
        return jdbc.sql(sql).param("class", lane.trafficClass().toString());
    }
}
