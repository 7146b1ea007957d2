package dev.barid.retention;

import dev.barid.infra.db.Row;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores how far the sweep of each table has come. A step commits with its position, so any node can continue. */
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

    /** Returns the next ids in order, excluding both bounds. */
    public List<UUID> nextIds(TableKey key, UUID after, UUID before, int limit) {
        return jdbc.sql("SELECT %2$s FROM %1$s WHERE %2$s > ? AND %2$s < ? ORDER BY %2$s LIMIT ?"
                        .formatted(key.table(), key.column()))
                .params(after, before, limit)
                .query(Row.mapper(row -> row.id(key.column())))
                .list();
    }
}
