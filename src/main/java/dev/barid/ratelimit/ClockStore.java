package dev.barid.ratelimit;

import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Row;
import dev.barid.ratelimit.ClusterClock.Mark;
import dev.barid.ratelimit.ClusterClock.Reading;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps the cluster clock's mark among the budgets, whose times mean nothing without it. No budget can have its name. */
@Component
class ClockStore implements ClusterClock.Marks {
    private static final String NAME = "(clock)";
    private static final RowMapper<Reading> READING =
            Row.mapper(row -> new Reading(row.json("last", Mark.class), row.bigint("nanos")));

    private final Database database;
    private final JdbcClient jdbc;

    ClockStore(Database database, JdbcClient jdbc) {
        this.database = database;
        this.jdbc = jdbc;
    }

    /** With no mark, the time starts at the database's, by which an earlier release went, and after every token. */
    @Override
    public Reading read() {
        return database.using(
                Pool.CAPACITY, () -> jdbc.sql("""
                        SELECT nanos, coalesce(
                            (SELECT state FROM budget WHERE name = ?),
                            json_build_object('database', nanos, 'host', 0, 'time', greatest(
                                nanos, (SELECT max((state->>'last_permit')::bigint) FROM budget)))) AS last
                        FROM (SELECT (extract(epoch FROM clock_timestamp()) * 1e9)::bigint AS nanos) AS clock
                        """).param(NAME).query(READING).single());
    }

    @Override
    public Reading exchange(long time, long host) {
        return database.using(
                Pool.CAPACITY,
                () -> jdbc.sql("""
                        WITH clock AS (SELECT (extract(epoch FROM clock_timestamp()) * 1e9)::bigint AS nanos),
                        mark AS (
                            INSERT INTO budget (name, version, state)
                            SELECT :name, 0, json_build_object('time', :time, 'database', nanos, 'host', :host)
                            FROM clock, commit_unflushed()
                            ON CONFLICT (name) DO UPDATE SET state = excluded.state RETURNING state)
                        SELECT nanos, coalesce((SELECT state FROM budget WHERE name = :name), state) AS last
                        FROM clock, mark
                        """)
                        .param("name", NAME)
                        .param("time", time)
                        .param("host", host)
                        .query(READING)
                        .single());
    }
}
