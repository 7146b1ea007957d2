package dev.barid.testing;

import java.time.Duration;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Steps the clock that a database's sessions see, by functions that come before PostgreSQL's own in the search path. */
public final class DatabaseClock {
    private final JdbcClient jdbc;

    private DatabaseClock(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Takes effect in the sessions that are opened afterwards. */
    public static DatabaseClock install(JdbcClient jdbc) {
        jdbc.sql("""
                SET citus.enable_ddl_propagation = off;
                CREATE SCHEMA stepped;
                CREATE TABLE stepped.step AS SELECT interval '0' AS size;
                CREATE FUNCTION stepped.now() RETURNS timestamptz STABLE LANGUAGE sql
                    RETURN pg_catalog.now() + (SELECT size FROM stepped.step);
                CREATE FUNCTION stepped.statement_timestamp() RETURNS timestamptz STABLE LANGUAGE sql
                    RETURN pg_catalog.statement_timestamp() + (SELECT size FROM stepped.step);
                CREATE FUNCTION stepped.clock_timestamp() RETURNS timestamptz VOLATILE LANGUAGE sql
                    RETURN pg_catalog.clock_timestamp() + (SELECT size FROM stepped.step);
                ALTER DATABASE %s SET search_path = public, stepped, pg_catalog;
                RESET citus.enable_ddl_propagation
                """.formatted(nameOf(jdbc))).update();
        return new DatabaseClock(jdbc);
    }

    private static String nameOf(JdbcClient jdbc) {
        return jdbc.sql("SELECT current_database()").query(String.class).single();
    }

    /** A negative span steps back. Steps add up. */
    public void step(Duration span) {
        jdbc.sql("UPDATE stepped.step SET size = size + make_interval(secs => ?)")
                .param(span.toSeconds())
                .update();
    }

    /** The functions stay, showing the true time, as open sessions may be about to call them. */
    public void uninstall() {
        jdbc.sql("UPDATE stepped.step SET size = interval '0'; ALTER DATABASE " + nameOf(jdbc) + " RESET search_path")
                .update();
    }
}
