package dev.barid.workflow;

import dev.barid.delivery.DeliveryPlan;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.Json;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.db.Upsert;
import dev.barid.infra.input.Page;
import dev.barid.infra.memory.Batches;
import dev.barid.notification.model.NotificationStore;
import java.sql.SQLException;
import java.time.Instant;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores runs. Whoever locks several takes them in the order of their ids. */
@Component
public class RunStore {
    private static final LargeColumn RECIPIENT = new LargeColumn("run", "recipient");
    private static final String SELECT = """
            SELECT id, notification_id, tenant, traffic_class, edition, campaign, expires_at, source_row, user_id,
                   phone_hash, email_hash, state, status_reason, step, started_at, reached_at, wakes_at, window_id,
                   digest_id, ended_at, steps, secrets, recipient IS NOT NULL AS has_recipient, %s
            FROM run
            """.formatted(RECIPIENT.select());

    record Member(UUID windowId, UUID runId) {}

    private final JdbcClient jdbc;

    RunStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** For runs that are new, or that this transaction has locked. */
    void write(List<Run> runs) {
        for (List<Run> batch : Batches.splitByBytes(runs, run -> run.recipient == null ? 0 : run.recipient.size())) {
            new Upsert<>("run", batch)
                    .insertOnly("id", "uuid", Run::id)
                    .insertOnly("notification_id", "uuid", run -> run.header().notificationId())
                    .insertOnly("tenant", "text", run -> run.header().tenant())
                    .insertOnly("traffic_class", "text", run -> run.header().trafficClass())
                    .insertOnly("edition", "text", run -> run.header().snapshotDigest())
                    .insertOnly("campaign", "boolean", run -> run.header().campaign())
                    .insertOnly("expires_at", "timestamptz", run -> run.header().expiresAt())
                    .insertOnly("source_row", "int", Run::row)
                    .insertOnly("started_at", "timestamptz", Run::startedAt)
                    .column("user_id", "text", run -> run.person.userId())
                    .column("phone_hash", "text", run -> run.person.phoneHash())
                    .column("email_hash", "text", run -> run.person.emailHash())
                    .column("state", "text", Run::state)
                    .column("status_reason", "text", Run::reason)
                    .column("step", "int", Run::step)
                    .column("reached_at", "timestamptz", Run::reachedAt)
                    .column("wakes_at", "timestamptz", Run::wakesAt)
                    .column("window_id", "uuid", Run::windowId)
                    .column("digest_id", "uuid", Run::digestId)
                    .column("ended_at", "timestamptz", Run::endedAt)
                    .column("steps", "text", run -> Json.text(run.records))
                    .encrypted("recipient", run -> run.recipient)
                    .encrypted("secrets", run -> run.secrets)
                    .execute(jdbc);
        }
    }

    List<Run> lock(Collection<UUID> ids) {
        return lock(ids, "true");
    }

    List<Run> lockUnfinished(Collection<UUID> ids) {
        return lock(ids, "ended_at IS NULL");
    }

    /** Leaves those in a window to its closer, who locks the window first. */
    List<Run> lockWithStepsOutsideWindows(Collection<UUID> ids) {
        return lock(ids, "recipient IS NOT NULL AND window_id IS NULL");
    }

    /** Those that may yet fall back. They are not locked, as their deliveries must be locked first. */
    List<Run> awaitingFallback(Collection<UUID> ids) {
        return runs(jdbc.sql(SELECT + "WHERE id = ANY(:ids) AND (ended_at IS NULL AND recipient IS NULL) IS TRUE")
                .param("ids", SqlArrays.ids(ids)));
    }

    /** IS TRUE keeps the planner to the primary key, and off the partial indexes. */
    private List<Run> lock(Collection<UUID> ids, String condition) {
        if (ids.isEmpty()) {
            return List.of();
        }
        return runs(jdbc.sql(SELECT + "WHERE id = ANY(:ids) AND (" + condition + ") IS TRUE ORDER BY id FOR UPDATE")
                .param("ids", SqlArrays.ids(ids)));
    }

    /** By window, and within a window from the oldest on. */
    List<Member> membersOf(Collection<UUID> windows, int limit) {
        return jdbc.sql(
                        "SELECT window_id, id FROM run WHERE window_id = ANY(:windows) ORDER BY window_id, id LIMIT :limit")
                .param("windows", SqlArrays.ids(windows))
                .param("limit", limit)
                .query(Row.mapper(row -> new Member(row.id("window_id"), row.id("id"))))
                .list();
    }

    /** Some of a notification's runs that are in one of these states, which must be unfinished ones. */
    List<UUID> inStates(UUID notificationId, Set<RunState> states, int limit) {
        return ids(jdbc.sql("""
                        SELECT id FROM run WHERE notification_id = :id AND ended_at IS NULL AND state = ANY(:states)
                        ORDER BY state LIMIT :limit
                        """)
                .param("id", notificationId)
                .param("states", states.stream().map(Enum::name).toArray(String[]::new))
                .param("limit", limit));
    }

    public boolean hasUnfinished(UUID notificationId) {
        return !inStates(notificationId, EnumSet.of(RunState.WAITING, RunState.PAUSED), 1)
                .isEmpty();
    }

    public boolean hasCancelled(UUID notificationId) {
        return jdbc.sql("SELECT EXISTS (SELECT FROM run WHERE notification_id = ? AND state = 'CANCELLED')")
                .param(notificationId)
                .query(Boolean.class)
                .single();
    }

    /** The rows of a notification's recipients whose events went into digests. */
    public BitSet rowsDigested(UUID notificationId) {
        var rows = new BitSet();
        jdbc.sql(
                        "SELECT array_agg(source_row) AS rows FROM run WHERE notification_id = ? AND state = 'DIGESTED' GROUP BY source_row / 10000")
                .param(notificationId)
                .query(result -> {
                    Stream.of((Integer[]) result.getArray("rows").getArray()).forEach(rows::set);
                });
        return rows;
    }

    /** The unfinished runs that made these deliveries. */
    List<UUID> awaiting(List<DeliveryPlan> plans) {
        return ids(jdbc.sql("""
                        SELECT DISTINCT id FROM unnest(:notifications::uuid[], :rows::int[]) AS made(notification, position),
                        LATERAL (
                            SELECT id, ended_at FROM run
                            WHERE notification_id = notification AND source_row = position OFFSET 0) AS found
                        WHERE ended_at IS NULL
                        """)
                .params(SqlArrays.of(plans)
                        .addIds("notifications", plan -> plan.header().notificationId())
                        .add("rows", DeliveryPlan::row)));
    }

    /** In the order of their recipients. The cursor is a run's id. */
    public List<Run> ofNotification(UUID notificationId, Page.Request page) {
        return runs(jdbc.sql(SELECT + """
                        WHERE notification_id = :id
                          AND source_row > coalesce((SELECT source_row FROM run WHERE id = :after), 0)
                        ORDER BY source_row LIMIT :limit
                        """)
                .param("id", notificationId)
                .param("after", page.after())
                .param("limit", page.rowsToRead()));
    }

    public Optional<Run> of(DeliveryPlan plan) {
        return runs(jdbc.sql(SELECT + "WHERE notification_id = ? AND source_row = ?")
                        .params(plan.header().notificationId(), plan.row()))
                .stream()
                .findFirst();
    }

    /** The newest unfinished runs of a user or of addresses, without those that only wait to fall back. */
    public List<Run> waitingFor(
            Collection<String> tenants, @Nullable String userId, Collection<String> addressHashes, int limit) {
        return runs(jdbc.sql(SELECT + """
                        WHERE id = ANY(ARRAY(
                            SELECT id FROM (
                                SELECT id, tenant, recipient IS NOT NULL AS has_steps FROM run
                                WHERE hashtext(user_id) = hashtext(:user::text) AND user_id = :user::text
                                UNION SELECT found.* FROM unnest(:hashes::text[]) AS hash, LATERAL (
                                    SELECT id, tenant, recipient IS NOT NULL FROM run
                                    WHERE hashtext(phone_hash) = hashtext(hash) AND phone_hash = hash
                                    UNION ALL
                                    SELECT id, tenant, recipient IS NOT NULL FROM run
                                    WHERE hashtext(email_hash) = hashtext(hash) AND email_hash = hash OFFSET 0) AS found
                                OFFSET 0) AS own
                            WHERE has_steps AND tenant = ANY(:tenants) ORDER BY id DESC LIMIT :limit))
                        ORDER BY id DESC
                        """)
                .param("tenants", SqlArrays.texts(tenants))
                .param("user", userId)
                .param("hashes", SqlArrays.texts(addressHashes))
                .param("limit", limit));
    }

    /** Some of those that still name these people. */
    List<UUID> naming(String tenant, Map<String, Object> erasureParams, int limit) {
        return ids(jdbc.sql("""
                        SELECT id FROM (
                            SELECT found.*, before FROM unnest(:users::text[], :userBounds::uuid[]) AS wanted(name, before),
                            LATERAL (SELECT id, tenant, notification_id FROM run
                                     WHERE hashtext(user_id) = hashtext(name) AND user_id = name OFFSET 0) AS found
                            UNION ALL
                            SELECT found.*, before FROM unnest(:hashes::text[], :hashBounds::uuid[]) AS wanted(hash, before),
                            LATERAL (SELECT id, tenant, notification_id FROM run
                                     WHERE hashtext(phone_hash) = hashtext(hash) AND phone_hash = hash
                                     UNION ALL
                                     SELECT id, tenant, notification_id FROM run
                                     WHERE hashtext(email_hash) = hashtext(hash) AND email_hash = hash OFFSET 0) AS found
                        ) AS naming
                        WHERE tenant = :tenant AND notification_id < before LIMIT :limit
                        """).params(erasureParams).param("tenant", tenant).param("limit", limit));
    }

    /** A run is as old as its end, which is when it made its last delivery. */
    public void removeEndedBefore(List<UUID> ids, Instant cutoff) {
        jdbc.sql("""
                DELETE FROM run WHERE id = ANY(ARRAY(
                    SELECT id FROM run WHERE id = ANY(:ids) AND ended_at < :cutoff FOR UPDATE SKIP LOCKED))
                """)
                .param("ids", SqlArrays.ids(ids))
                .param("cutoff", Row.timestamp(cutoff))
                .update();
    }

    private static List<UUID> ids(JdbcClient.StatementSpec statement) {
        return statement.query(Row.mapper(row -> row.id("id"))).list();
    }

    private List<Run> runs(JdbcClient.StatementSpec statement) {
        return statement.query(Row.mapper(this::runOf)).list();
    }

    private Run runOf(Row row) throws SQLException {
        var run = new Run(
                row.id("id"), NotificationStore.header(row), row.integer("source_row"), row.instant("started_at"));
        run.person =
                new RunPerson(row.textOrNull("user_id"), row.textOrNull("phone_hash"), row.textOrNull("email_hash"));
        run.state = row.enumValue("state", RunState.class);
        run.reason = row.enumOrNull("status_reason", StatusReason.class);
        run.step = row.integer("step");
        run.reachedAt = row.instant("reached_at");
        run.wakesAt = row.instantOrNull("wakes_at");
        run.windowId = row.idOrNull("window_id");
        run.digestId = row.idOrNull("digest_id");
        run.endedAt = row.instantOrNull("ended_at");
        run.records.addAll(List.of(row.json("steps", StepRecord[].class)));
        run.recipient = row.bool("has_recipient") ? RECIPIENT.read(row, run.id(), jdbc) : null;
        run.secrets = row.encryptedOrNull("secrets");
        return run;
    }
}
