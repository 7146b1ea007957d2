package dev.barid.ratelimit;

import dev.barid.infra.Json;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.infra.metrics.SerialStages;
import dev.barid.ratelimit.LimiterContext.Stored;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class RateLimitStore implements LimiterContext.Rows {
    private final Database database;
    private final JdbcClient jdbc;
    private final SerialStages stages;

    RateLimitStore(Database database, JdbcClient jdbc, SerialStages stages) {
        this.database = database;
        this.jdbc = jdbc;
        this.stages = stages;
    }

    /**
     * No lock outlives a statement, so a frozen node holds nobody up. The commit is not flushed: by the time that
     * PostgreSQL is back from a crash, the lease is past.
     */
    @Override
    public Optional<Stored> replace(String budget, long version, RateLimitState state) {
        return database.using(Pool.CAPACITY, () -> {
            Optional<Long> heldMicros = jdbc.sql("""
                            INSERT INTO budget (name, version, state) SELECT ?, ? + 1, ?::json FROM commit_unflushed()
                            ON CONFLICT (name) DO UPDATE SET version = excluded.version, state = excluded.state
                            WHERE budget.version = excluded.version - 1
                            RETURNING (extract(epoch FROM clock_timestamp() - statement_timestamp()) * 1e6)::bigint
                            """)
                    .params(budget, version, Json.text(state))
                    .query(Long.class)
                    .optional();
            heldMicros.ifPresent(
                    micros -> stages.add(SerialStages.Stage.BUDGET, Duration.of(micros, ChronoUnit.MICROS)));
            return heldMicros.isPresent() ? Optional.empty() : Optional.of(read(budget));
        });
    }

    private Stored read(String budget) {
        return jdbc.sql("SELECT version, state FROM budget WHERE name = ?")
                .param(budget)
                .query(Row.mapper(row -> new Stored(row.bigint("version"), row.json("state", RateLimitState.class))))
                .single();
    }
}
