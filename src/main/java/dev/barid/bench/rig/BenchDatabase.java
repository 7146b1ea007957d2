package dev.barid.bench.rig;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.db.DatabaseLogin;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The hub's database, and the measurements that are read from its servers. */
public abstract class BenchDatabase implements AutoCloseable {
    static final String HUB = "barid_bench";

    static JdbcTemplate connectTo(DatabaseLogin login) {
        return new JdbcTemplate(new DriverManagerDataSource(
                login.url(), requireNonNull(login.username()), login.password().value()));
    }

    /** The login of the hub's database. */
    public abstract DatabaseLogin login();

    /** Each server's first database, from which the hub's can be made and dropped. The coordinator comes first. */
    abstract List<JdbcTemplate> servers();

    abstract void clear();

    /** Returns false if it cannot keep a copy. */
    abstract boolean saveAs(String copy);

    abstract void restore(String copy);

    @Override
    public abstract void close() throws IOException;

    /** Writes out what a scenario's set-up has left, so that the scenario does not pay for it. */
    public void checkpoint() {
        servers().forEach(server -> server.execute("CHECKPOINT"));
    }

    /** Each server's postmaster, which is the parent of all its processes. */
    List<ProcessHandle> processes() {
        return numbers("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
                .mapToObj(pid ->
                        ProcessHandle.of(pid).flatMap(ProcessHandle::parent).orElseThrow())
                .toList();
    }

    long walBytes() {
        return numbers("SELECT (pg_current_wal_insert_lsn() - '0/0')::bigint").sum();
    }

    /** The size of tables and indexes, including the space of dead rows. */
    long storedBytes() {
        return numbers("SELECT pg_database_size('" + HUB + "')").sum();
    }

    public long countRuns(String state) {
        return requireNonNull(
                connectTo(login()).queryForObject("SELECT count(*) FROM run WHERE state = ?", Long.class, state));
    }

    private LongStream numbers(String query) {
        return servers().stream().mapToLong(server -> requireNonNull(server.queryForObject(query, Long.class)));
    }

    /** The costliest statements since the last call of this method, as lines of a table. */
    List<String> takeStatements() {
        JdbcTemplate admin = servers().get(0);
        List<String> lines = admin.queryForList("""
                SELECT format('%9s ms %9s calls %10s rows %7s MB of WAL  %s', round(total_exec_time), calls, rows, round(wal_bytes / 1e6),
                              regexp_replace(query, '\\s+', ' ', 'g'))
                FROM profile.pg_stat_statements ORDER BY total_exec_time DESC LIMIT 30
                """, String.class);
        admin.execute("SELECT profile.pg_stat_statements_reset()");
        return lines;
    }
}
