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

/** Where each way through a table stands. A step commits with its position, so any node can take the next. */
@Component
public class SweepStore {

    /** @param position null at the end */
    record Checkpoint(@Nullable Instant cutoff, @Nullable UUID position) {}

    private final JdbcClient jdbc;

    SweepStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Until the transaction ends. Empty while another node has it. */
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

    void save(String name, Instant horizon, @Nullable UUID position) {
        jdbc.sql("""
                        INSERT INTO sweep (name, horizon, position) VALUES (:name, :horizon, :position::uuid)
                        ON CONFLICT (name) DO UPDATE SET horizon = excluded.horizon, position = excluded.position
                        """)
                .param("name", name)
                .param("horizon", Row.timestamp(horizon))
                .param("position", Objects.toString(position, null), Types.VARCHAR)
                .update();
    }

    /** In their order, between two ids. */
    public List<UUID> nextIds(TableKey key, UUID after, UUID before, int limit) {
        return jdbc.sql("SELECT %2$s FROM %1$s WHERE %2$s > ? AND %2$s < ? ORDER BY %2$s LIMIT ?"
                        .formatted(key.table(), key.column()))
                .params(after, before, limit)
                .query(Row.mapper(row -> row.id(key.column())))
                .list();
    }
}
