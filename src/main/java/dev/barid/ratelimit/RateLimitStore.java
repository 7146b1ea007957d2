package dev.barid.ratelimit;

import dev.barid.infra.Json;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class RateLimitStore {
    record Stored(long version, RateLimitState budget) {}

    private final Database database;
    private final JdbcClient jdbc;

    RateLimitStore(Database database, JdbcClient jdbc) {
        this.database = database;
        this.jdbc = jdbc;
    }

    Stored read(String name) {
        return database.using(
                Pool.CAPACITY,
                () -> jdbc.sql("SELECT version, state FROM budget WHERE name = ?")
                        .param(name)
                        .query(Row.mapper(
                                row -> new Stored(row.bigint("version"), row.json("state", RateLimitState.class))))
                        .optional()
                        .orElse(new Stored(0, RateLimitState.UNUSED)));
    }

    /**
     * Writes unless another node has since. No lock outlives the statement, so a frozen node holds nobody up. The
     * commit is not flushed: by the time that PostgreSQL is back from a crash, these permits are past.
     */
    boolean replace(String name, long version, RateLimitState budget) {
        return 1
                == database.using(
                        Pool.CAPACITY,
                        () -> jdbc.sql("""
                INSERT INTO budget (name, version, state) SELECT :name, :version + 1, :state::json FROM commit_unflushed()
                ON CONFLICT (name) DO UPDATE SET version = excluded.version, state = excluded.state
                WHERE budget.version = :version
                """)
                                .param("name", name)
                                .param("version", version)
                                .param("state", Json.text(budget))
                                .update());
    }
}
