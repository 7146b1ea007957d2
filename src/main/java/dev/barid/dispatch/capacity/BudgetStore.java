package dev.barid.dispatch.capacity;

import dev.barid.platform.Json;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.database.Row;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class BudgetStore {
    record Stored(long version, Budget budget) {}

    private final Database database;
    private final JdbcClient jdbc;

    BudgetStore(Database database, JdbcClient jdbc) {
        this.database = database;
        this.jdbc = jdbc;
    }

    Stored read(String name) {
        return database.using(
                Pool.CAPACITY,
                () -> jdbc.sql("SELECT version, state FROM budget WHERE name = ?")
                        .param(name)
                        .query(Row.mapper(row -> new Stored(row.number("version"), row.json("state", Budget.class))))
                        .optional()
                        .orElse(new Stored(0, Budget.UNUSED)));
    }

    /**
     * Writes unless another node has since. No lock outlives the statement, so a frozen node holds nobody up. The
     * commit is not flushed: by the time that PostgreSQL is back from a crash, these permits are past.
     */
    boolean replace(String name, long version, Budget budget) {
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
