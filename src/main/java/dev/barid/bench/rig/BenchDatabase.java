package dev.barid.bench.rig;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.Home;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The embedded PostgreSQL with its usual settings, and the measurements that are read from it. */
public final class BenchDatabase implements AutoCloseable {
    private static final String HUB = "hub";

    private final EmbeddedPostgres server;
    /** Reaches the server's first database, from which the hub's can be copied and dropped. */
    private final JdbcTemplate admin;

    private BenchDatabase(Home home) {
        this.server = EmbeddedPostgres.start(home);
        this.admin = connectTo(server.login());
    }

    static JdbcTemplate connectTo(DatabaseLogin login) {
        return new JdbcTemplate(new DriverManagerDataSource(
                login.url(), requireNonNull(login.username()), login.password().value()));
    }

    static BenchDatabase start(Home home, boolean profiled) throws IOException {
        if (!profiled) {
            return new BenchDatabase(home);
        }
        try (var first = new BenchDatabase(home)) {
            first.admin.execute("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements");
            first.admin.execute("CREATE SCHEMA profile; CREATE EXTENSION pg_stat_statements SCHEMA profile");
        }
        return new BenchDatabase(home);
    }

    /** The login of the hub's database. */
    public DatabaseLogin login() {
        DatabaseLogin first = server.login();
        return new DatabaseLogin(first.url().replaceFirst("[^/]+$", HUB), first.username(), first.password());
    }

    void clear() {
        restore("template0");
    }

    void saveAs(String copy) {
        admin.execute("CREATE DATABASE " + copy + " TEMPLATE " + HUB + " STRATEGY FILE_COPY");
    }

    void restore(String copy) {
        admin.execute("DROP DATABASE IF EXISTS " + HUB + " WITH (FORCE)");
        admin.execute("CREATE DATABASE " + HUB + " TEMPLATE " + copy + " STRATEGY FILE_COPY");
    }

    /** Writes out what a scenario's set-up has left, so that the scenario does not pay for it. */
    public void checkpoint() {
        admin.execute("CHECKPOINT");
    }

    /** The postmaster, which is the parent of all PostgreSQL's processes. */
    ProcessHandle process() {
        long checkpointer = number("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'");
        return ProcessHandle.of(checkpointer).flatMap(ProcessHandle::parent).orElseThrow();
    }

    long walBytes() {
        return number("SELECT (pg_current_wal_insert_lsn() - '0/0')::bigint");
    }

    /** The size of tables and indexes, including the space of dead rows. */
    long storedBytes() {
        return number("SELECT pg_database_size('" + HUB + "')");
    }

    public long countRuns(String state) {
        return requireNonNull(
                connectTo(login()).queryForObject("SELECT count(*) FROM run WHERE state = ?", Long.class, state));
    }

    private long number(String query) {
        return requireNonNull(admin.queryForObject(query, Long.class));
    }

    /** The costliest statements since the last call of this method, as lines of a table. */
    List<String> takeStatements() {
        List<String> lines = admin.queryForList("""
                SELECT format('%9s ms %9s calls %10s rows %7s MB of WAL  %s', round(total_exec_time), calls, rows, round(wal_bytes / 1e6),
                              regexp_replace(query, '\\s+', ' ', 'g'))
                FROM profile.pg_stat_statements ORDER BY total_exec_time DESC LIMIT 30
                """, String.class);
        admin.execute("SELECT profile.pg_stat_statements_reset()");
        return lines;
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
