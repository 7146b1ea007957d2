package dev.barid.callback;

import dev.barid.dispatch.Backlog;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Release;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.AttemptId;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A callback waits while it has a due time, is in a lane while it has a lease, and is otherwise a dead letter. */
@Component
class CallbackStore {
    private static final int SWEPT_AT_ONCE = 5_000;

    /** @param personal whether its payload has to be encrypted */
    record Fresh(UUID id, String tenant, Lane lane, String payload, boolean personal) {}

    record Claimed(AttemptId attempt, String tenant, String payload) {}

    record Retry(
            UUID id, long release, Instant at, @Nullable String reason) {}

    private final JdbcClient jdbc;
    private final Vault vault;

    CallbackStore(JdbcClient jdbc, Vault vault) {
        this.vault = vault;
        this.jdbc = jdbc;
    }

    void add(List<Fresh> callbacks, Instant now, Instant expiresAt) {
        jdbc.sql("""
                INSERT INTO callback (id, tenant, traffic_class, payload, sealed_payload, due_at, expires_at)
                SELECT *, :now, :expiresAt
                FROM unnest(:ids::uuid[], :tenants::text[], :classes::text[], :payloads::text[], :sealed::bytea[])
                """)
                .param("now", Row.timestamp(now))
                .param("expiresAt", Row.timestamp(expiresAt))
                .params(Columns.of(callbacks)
                        .add("ids", Fresh::id)
                        .add("tenants", Fresh::tenant)
                        .add("classes", fresh -> fresh.lane().trafficClass())
                        .add("payloads", fresh -> fresh.personal() ? null : fresh.payload())
                        .addSealed("sealed", fresh -> fresh.personal() ? vault.seal(fresh.id(), fresh.payload()) : null)
                        .arrays())
                .update();
    }

    /** What was lost on the way, or whose node went silent, is simply sent again. What has run out of time is dead. */
    void sweep(Lane lane, Instant now) {
        inLane(lane, """
                WITH lapsed AS (
                    UPDATE callback SET lease_until = NULL, sending = false, due_at = :now WHERE id = ANY(ARRAY(
                        SELECT id FROM callback WHERE traffic_class = :class AND lease_until < now() LIMIT :most FOR UPDATE SKIP LOCKED)))
                UPDATE callback SET due_at = NULL WHERE id = ANY(ARRAY(
                    SELECT id FROM callback WHERE traffic_class = :class AND due_at IS NOT NULL AND expires_at <= :now
                    ORDER BY expires_at LIMIT :most FOR UPDATE SKIP LOCKED))
                """)
                .param("now", Row.timestamp(now))
                .param("most", SWEPT_AT_ONCE)
                .update();
    }

    List<String> withWorkDue(Lane lane, Collection<String> tenants, Instant now) {
        return inLane(lane, """
                SELECT wanted FROM unnest(:tenants::text[]) AS wanted
                WHERE (SELECT min(due_at) FROM callback WHERE traffic_class = :class AND tenant = wanted) <= :now
                """)
                .param("tenants", Columns.texts(tenants))
                .param("now", Row.timestamp(now))
                .query(Row.mapper(row -> row.text("wanted")))
                .list();
    }

    /** By tenant. */
    Map<String, Integer> openReleases(Lane lane) {
        return inLane(lane, """
                SELECT tenant, count(DISTINCT release) FROM callback
                WHERE traffic_class = :class AND lease_until IS NOT NULL AND NOT sending GROUP BY tenant
                """).query(Row.toMap(row -> row.text("tenant"), row -> row.integer("count")));
    }

    List<UUID> queue(Release release, String tenant, int most, Instant now) {
        return inLane(release.lane(), """
                UPDATE callback SET due_at = NULL, release = :release, lease_until = clock_timestamp() + make_interval(secs => :lease)
                WHERE id = ANY(ARRAY(
                    SELECT id FROM callback WHERE traffic_class = :class AND tenant = :tenant AND due_at <= :now
                    ORDER BY due_at, id LIMIT :most FOR UPDATE SKIP LOCKED))
                RETURNING id
                """)
                .param("release", release.number())
                .param("lease", Release.LEASE.toSeconds())
                .param("tenant", tenant)
                .param("now", Row.timestamp(now))
                .param("most", most)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** Not flushed: after a crash it is sent again either way. */
    List<Claimed> claim(Release release, Duration lease) {
        return queuedUnder(release, """
                UPDATE callback SET sending = true, calls = calls + 1, lease_until = now() + make_interval(secs => :lease)
                FROM commit_unflushed() WHERE %s RETURNING id, calls, tenant, payload, sealed_payload
                """)
                .param("lease", lease.toSeconds())
                .query(Row.mapper(row -> new Claimed(
                        new AttemptId(row.id("id"), row.integer("calls")), row.text("tenant"), payloadOf(row))))
                .list();
    }

    private String payloadOf(Row row) throws SQLException {
        Sealed sealed = row.sealedOrNull("sealed_payload");
        return sealed == null ? row.text("payload") : vault.open(row.id("id"), sealed, String.class);
    }

    /** Queues and claims at once the one that has waited longest, for a caller that uses no lane. */
    Optional<Claimed> claimNext(Release release, String tenant, Duration lease, Instant now) {
        List<UUID> queued = queue(release, tenant, 1, now);
        return queued.isEmpty()
                ? Optional.empty()
                : claim(release.of(queued), lease).stream().findFirst();
    }

    void handBack(Release release, Instant now) {
        queuedUnder(release, "UPDATE callback SET lease_until = NULL, due_at = :now WHERE %s")
                .param("now", Row.timestamp(now))
                .update();
    }

    private JdbcClient.StatementSpec queuedUnder(Release release, String sql) {
        return jdbc.sql(sql.formatted(
                        "id = ANY(:ids) AND release = :release AND lease_until IS NOT NULL AND NOT sending"))
                .param("ids", Columns.ids(release.ids()))
                .param("release", release.number());
    }

    void remove(List<UUID> ids) {
        jdbc.sql("DELETE FROM callback WHERE id = ANY(:ids)")
                .param("ids", Columns.ids(ids))
                .update();
    }

    /** One with no reason was withheld, and its claim counted a call that was never made. */
    void retry(List<Retry> retries) {
        jdbc.sql("""
                UPDATE callback SET lease_until = NULL, sending = false, due_at = retry.at,
                                    reason = coalesce(retry.reason, callback.reason), calls = calls - (retry.reason IS NULL)::int
                FROM unnest(:ids::uuid[], :releases::bigint[], :times::timestamptz[], :reasons::text[]) AS retry(id, release, at, reason)
                WHERE callback.id = retry.id AND callback.release = retry.release AND sending
                """)
                .params(Columns.of(retries)
                        .add("ids", Retry::id)
                        .add("releases", Retry::release)
                        .add("times", Retry::at)
                        .add("reasons", Retry::reason)
                        .arrays())
                .update();
    }

    Backlog.Depth depth(Lane lane, Collection<String> tenants, Instant now) {
        return inLane(lane, """
                SELECT ready, queued, sending, least(oldest_ready, oldest_queued)::uuid AS oldest FROM
                    (SELECT count(*) AS ready, min(id::text) AS oldest_ready FROM (
                        SELECT id FROM callback WHERE traffic_class = :class AND tenant = ANY(:tenants) AND due_at <= :now LIMIT :most) AS counted) AS waiting,
                    (SELECT count(*) FILTER (WHERE NOT sending) AS queued, count(*) FILTER (WHERE sending) AS sending,
                            min(id::text) FILTER (WHERE NOT sending) AS oldest_queued
                     FROM callback WHERE traffic_class = :class AND lease_until IS NOT NULL) AS leased
                """)
                .param("tenants", Columns.texts(tenants))
                .param("now", Row.timestamp(now))
                .param("most", Backlog.Depth.MOST_COUNTED)
                .query(Row.mapper(Backlog.Depth::read))
                .single();
    }

    private JdbcClient.StatementSpec inLane(Lane lane, String sql) {
        return jdbc.sql(sql).param("class", lane.trafficClass().toString());
    }
}
