package dev.barid.bench.rig;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.barid.infra.Home;
import dev.barid.infra.Ids;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The embedded PostgreSQL with its usual settings, and the measurements that are read from it. */
public final class BenchDatabase implements AutoCloseable {
    private static final int PAST_DAYS = 25;

    private final EmbeddedPostgres server;
    private final JdbcTemplate jdbc;

    private BenchDatabase(Home home) {
        this.server = EmbeddedPostgres.start(home);
        DatabaseLogin login = server.login();
        this.jdbc = new JdbcTemplate(new DriverManagerDataSource(
                login.url(), requireNonNull(login.username()), login.password().value()));
    }

    public static BenchDatabase start(Home home, boolean profiled) throws IOException {
        if (!profiled) {
            return new BenchDatabase(home);
        }
        try (var first = new BenchDatabase(home)) {
            first.jdbc.execute("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements");
            first.jdbc.execute("CREATE SCHEMA profile; CREATE EXTENSION pg_stat_statements SCHEMA profile");
        }
        return new BenchDatabase(home);
    }

    public DatabaseLogin login() {
        return server.login();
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
        return number("SELECT pg_database_size(current_database())");
    }

    private long number(String query) {
        return requireNonNull(jdbc.queryForObject(query, Long.class));
    }

    /** The costliest statements since the last call of this method, as lines of a table. */
    public List<String> takeStatements() {
        List<String> lines = jdbc.queryForList("""
                SELECT format('%9s ms %9s calls %10s rows %7s MB of WAL  %s', round(total_exec_time), calls, rows, round(wal_bytes / 1e6),
                              regexp_replace(query, '\\s+', ' ', 'g'))
                FROM profile.pg_stat_statements ORDER BY total_exec_time DESC LIMIT 30
                """, String.class);
        jdbc.execute("SELECT profile.pg_stat_statements_reset()");
        return lines;
    }

    /** Copies deliveries that were really sent, and their attempts, into past days. Sending so many would take hours. */
    public void addHistory(int deliveries) {
        jdbc.execute("""
                CREATE UNLOGGED TABLE model AS SELECT * FROM delivery WHERE state = 'PROVIDER_ACCEPTED' AND campaign ORDER BY id LIMIT %d
                """.formatted(deliveries / PAST_DAYS));
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        List<Partitions.Day> days = IntStream.rangeClosed(2, PAST_DAYS + 1)
                .mapToObj(ago -> new Partitions.Day(today.minusDays(ago)))
                .toList();
        days.forEach(day ->
                jdbc.queryForList("SELECT create_partitions(?, ?, ?)", day.suffix(), day.firstId(), day.nextId()));
        days.parallelStream().forEach(this::copyModelInto);
        jdbc.execute("DROP TABLE model");
        // Real history would have been vacuumed and checkpointed by now.
        jdbc.execute("VACUUM (ANALYZE)");
        jdbc.execute("CHECKPOINT");
    }

    private void copyModelInto(Partitions.Day day) {
        String idPrefix =
                Ids.lowerBound(day.end().minusSeconds(3_600)).toString().substring(0, 8);
        String id = "overlay(model.id::text PLACING '" + idPrefix + "' FROM 1)::uuid";
        Map<String, String> changed = Map.of(
                "id", id,
                "notification_id", "'" + day.firstId() + "'",
                "state", "'DELIVERED'",
                "review_at", "NULL",
                "watch_until", "NULL");
        jdbc.execute("INSERT INTO delivery SELECT " + columnsOf("model", changed) + " FROM model");
        jdbc.execute("INSERT INTO attempt SELECT " + columnsOf("attempt", Map.of("delivery_id", id))
                + " FROM model JOIN attempt ON delivery_id = id");
    }

    private String columnsOf(String table, Map<String, String> changed) {
        String query = "SELECT attname FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 ORDER BY attnum";
        return jdbc.queryForList(query, String.class, table).stream()
                .map(column -> changed.getOrDefault(column, table + "." + column))
                .collect(joining(", "));
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
