package dev.barid.workflow;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.db.LargeColumn;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.outbox.OutboxEntries;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores digests' windows. Whoever locks several takes them in the order of their keys. */
@Component
class DigestWindowStore {
    /** @param collected a {@link CollectedEvents}, if the window has closed and still has events to collect */
    record Window(
            UUID id,
            String tenant,
            TrafficClass trafficClass,
            Instant closesAt,
            boolean closed,
            @Nullable Encrypted collected) {
        Window closedWith(@Nullable Encrypted soFar) {
            return new Window(id, tenant, trafficClass, closesAt, true, soFar);
        }

        OutboxEntries.Timer timer() {
            return new OutboxEntries.Timer(WorkflowLanes.digests(trafficClass), tenant, id, 1, closesAt);
        }
    }

    /** The window that an event would open, if its key had none. */
    record Opening(String key, Window window, Instant deadline) {}

    /** @param needsTimer it is new, or now closes earlier than it was going to */
    record Joined(Window window, boolean needsTimer) {}

    private static final LargeColumn COLLECTED = new LargeColumn("digest_window", "collected");

    private final JdbcClient jdbc;

    DigestWindowStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /**
     * Opens or joins each key's window, and locks it until the transaction ends. An event that waits here for the closer
     * finds the key free, and opens the next window.
     */
    Map<String, Joined> openOrJoin(Collection<Opening> openings, Instant now) {
        return jdbc.sql("""
                        INSERT INTO digest_window AS open (id, key, tenant, traffic_class, closes_at, deadline)
                        SELECT * FROM unnest(:ids::uuid[], :keys::text[], :tenants::text[], :classes::text[],
                                             :closings::timestamptz[], :deadlines::timestamptz[]) AS given(id, key)
                        ORDER BY key COLLATE "C"
                        ON CONFLICT (key) DO UPDATE SET
                            deadline = least(open.deadline, excluded.deadline),
                            closes_at = CASE WHEN open.closes_at <= :now THEN open.closes_at
                                             ELSE least(open.deadline, excluded.closes_at) END
                        RETURNING id, key, tenant, traffic_class, closes_at,
                            (closes_at >= (SELECT closes_at FROM digest_window WHERE id = open.id)) IS NOT TRUE AS needs_timer
                        """)
                .param("now", Row.timestamp(now))
                .params(SqlArrays.of(openings)
                        .addIds("ids", opening -> opening.window().id())
                        .add("keys", Opening::key)
                        .add("tenants", opening -> opening.window().tenant())
                        .add("classes", opening -> opening.window().trafficClass())
                        .addInstants("closings", opening -> opening.window().closesAt())
                        .addInstants("deadlines", Opening::deadline))
                .query(Row.toMap(
                        row -> row.text("key"), row -> new Joined(windowOf(row, null), row.bool("needs_timer"))));
    }

    List<Window> lock(Collection<UUID> ids) {
        return jdbc.sql("SELECT id, key, tenant, traffic_class, closes_at, " + COLLECTED.select()
                        + " FROM digest_window WHERE id = ANY(:ids) ORDER BY key || '', id FOR UPDATE")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.mapper(row ->
                        windowOf(row, row.isNull("collected_size") ? null : COLLECTED.read(row, row.id("id"), jdbc))))
                .list();
    }

    /** Frees their keys, and keeps what has been collected. */
    void close(List<Window> windows) {
        if (!windows.isEmpty()) {
            jdbc.sql("""
                    UPDATE digest_window AS stored SET key = NULL, collected = given.collected
                    FROM unnest(:ids::uuid[], :collected::bytea[]) AS given(id, collected) WHERE stored.id = given.id
                    """)
                    .params(SqlArrays.of(windows)
                            .addIds("ids", Window::id)
                            .addEncrypted("collected", Window::collected))
                    .update();
        }
    }

    void remove(List<Window> windows) {
        jdbc.sql("DELETE FROM digest_window WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(windows.stream().map(Window::id).toList()))
                .update();
    }

    Map<UUID, Instant> closingTimes(Collection<UUID> ids) {
        return jdbc.sql("SELECT id, closes_at FROM digest_window WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> row.instant("closes_at")));
    }

    boolean isAnyBeingCollected(String tenant, UUID openedBefore) {
        return jdbc.sql("""
                        SELECT EXISTS (SELECT FROM (SELECT * FROM digest_window WHERE key IS NULL OFFSET 0) AS closed
                                       WHERE tenant = ? AND id < ? AND collected IS NOT NULL)
                        """).params(tenant, openedBefore).query(Boolean.class).single();
    }

    private static Window windowOf(Row row, @Nullable Encrypted collected) throws SQLException {
        return new Window(
                row.id("id"),
                row.text("tenant"),
                row.enumValue("traffic_class", TrafficClass.class),
                row.instant("closes_at"),
                row.isNull("key"),
                collected);
    }
}
