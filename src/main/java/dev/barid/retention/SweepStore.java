package dev.barid.retention;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The SQL of the table sweeps. Each step commits with the position that it reached, so any node can continue. */
@Component
public class SweepStore {
    /** @param position the last id handled, or null once the sweep has finished */
    record Checkpoint(@Nullable Instant cutoff, @Nullable UUID position) {}

    private final JdbcClient jdbc;

    SweepStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Locks the sweep until the transaction ends. Returns empty if another node has the lock. */
    Optional<Checkpoint> tryLock(String name) {
        if (!jdbc.sql("SELECT pg_try_advisory_xact_lock(hashtext('barid sweep'), hashtext(?))")
                .param(name)
                .query(Boolean.class)
                .single()) {
            return Optional.empty();
        }
        return jdbc.sql("SELECT * FROM sweep WHERE name = ?")
                .param(name)
                .query(Row.mapper(row -> new Checkpoint(row.instantOrNull("horizon"), row.idOrNull("position"))))
                .optional()
                .or(() -> Optional.of(new Checkpoint(null, null)));
    }

    void save(String name, Instant cutoff, @Nullable UUID position) {
        jdbc.sql("""
                        INSERT INTO sweep (name, horizon, position) VALUES (:name, :horizon, :position::uuid)
                        ON CONFLICT (name) DO UPDATE SET horizon = excluded.horizon, position = excluded.position
                        """)
                .param("name", name)
                .param("horizon", Row.timestamp(cutoff))
                .param("position", Objects.toString(position, null), Types.VARCHAR)
                .update();
    }

    /** Returns a table's next time-ordered ids, excluding both bounds. */
    public List<UUID> nextIds(String table, String idColumn, UUID after, UUID before, int limit) {
        return jdbc.sql("SELECT %2$s FROM %1$s WHERE %2$s > ? AND %2$s < ? ORDER BY %2$s LIMIT ?"
                        .formatted(table, idColumn))
                .params(after, before, limit)
                .query(Row.mapper(row -> row.id(idColumn)))
                .list();
    }

    /** Removes those campaigns that nobody approved or cancelled. They have no deliveries; their audiences go later. */
    void removeHeldCampaigns(List<UUID> ids) {
        jdbc.sql("""
                        WITH held AS (DELETE FROM notification WHERE id = ANY(:ids) AND control = 'HELD' RETURNING id),
                             counts AS (DELETE FROM tally USING held WHERE notification_id = held.id),
                             cursors AS (DELETE FROM campaign_cursor USING held WHERE notification_id = held.id)
                        DELETE FROM campaign USING held WHERE notification_id = held.id
                        """).param("ids", SqlArrays.ids(ids)).update();
    }
}
