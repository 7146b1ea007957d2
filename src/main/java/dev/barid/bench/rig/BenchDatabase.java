package dev.barid.bench.rig;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.barid.infra.Home;
import dev.barid.infra.Ids;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The embedded PostgreSQL with its usual settings, and the measurements that are read from it. */
public final class BenchDatabase implements AutoCloseable {
    private static final int PAST_DAYS = 25;

    private final EmbeddedPostgres server;
    private final JdbcClient jdbc;

    private BenchDatabase(Home home) {
        this.server = EmbeddedPostgres.start(home);
        DatabaseLogin login = server.login();
        this.jdbc = JdbcClient.create(new DriverManagerDataSource(
                login.url(), requireNonNull(login.username()), login.password().value()));
    }

    public static BenchDatabase start(Home home, boolean profiled) throws IOException {
        if (!profiled) {
            return new BenchDatabase(home);
        }
        try (var first = new BenchDatabase(home)) {
            first.jdbc
                    .sql("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements")
                    .update();
            first.jdbc
                    .sql("CREATE SCHEMA profile; CREATE EXTENSION pg_stat_statements SCHEMA profile")
                    .update();
        }
        return new BenchDatabase(home);
    }

    public DatabaseLogin login() {
        return server.login();
    }

    /** The postmaster, which is the parent of all PostgreSQL's processes. */
    ProcessHandle process() {
        return jdbc.sql("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
                .query(Long.class)
                .optional()
                .flatMap(ProcessHandle::of)
                .flatMap(ProcessHandle::parent)
                .orElseThrow();
    }

    long walBytes() {
        return jdbc.sql("SELECT (pg_current_wal_insert_lsn() - '0/0')::bigint")
                .query(Long.class)
                .single();
    }

    /** The size of tables and indexes, including the space of dead rows. */
    long storedBytes() {
        return jdbc.sql("SELECT pg_database_size(current_database())")
                .query(Long.class)
                .single();
    }

    /** The costliest statements since the last call of this method, as lines of a table. */
    public List<String> takeStatements() {
        List<String> lines =
                jdbc.sql("""
                SELECT format('%9s ms %9s calls %10s rows %7s MB of WAL  %s', round(total_exec_time), calls, rows, round(wal_bytes / 1e6),
                              regexp_replace(query, '\\s+', ' ', 'g'))
                FROM profile.pg_stat_statements ORDER BY total_exec_time DESC LIMIT 30
                """).query(Row.mapper(row -> row.text("format"))).list();
        jdbc.sql("SELECT profile.pg_stat_statements_reset()").query().listOfRows();
        return lines;
    }

    /** Copies deliveries that were really sent, and their attempts, into past days. Sending so many would take hours. */
    public void addHistory(int deliveries) {
        jdbc.sql("""
                CREATE UNLOGGED TABLE model AS SELECT * FROM delivery WHERE state = 'PROVIDER_ACCEPTED' AND campaign ORDER BY id LIMIT %d
                """.formatted(deliveries / PAST_DAYS)).update();
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        List<Partitions.Day> days = IntStream.rangeClosed(2, PAST_DAYS + 1)
                .mapToObj(ago -> new Partitions.Day(today.minusDays(ago)))
                .toList();
        days.forEach(day -> jdbc.sql("SELECT create_partitions(?, ?, ?)")
                .params(day.suffix(), day.firstId(), day.nextId())
                .query()
                .listOfRows());
        days.parallelStream().forEach(this::copyModelInto);
        jdbc.sql("DROP TABLE model").update();
        // Real history would have been vacuumed and checkpointed by now.
        jdbc.sql("VACUUM (ANALYZE)").update();
        jdbc.sql("CHECKPOINT").update();
    }

    private void copyModelInto(Partitions.Day day) {
        String id = "overlay(model.id::text PLACING '%s' FROM 1)::uuid"
                .formatted(
                        Ids.lowerBound(day.end().minusSeconds(3_600)).toString().substring(0, 8));
        jdbc.sql("INSERT INTO delivery SELECT %s FROM model"
                        .formatted(columnsOf(
                                "delivery",
                                Map.of(
                                        "id", id,
                                        "notification_id", "'" + day.firstId() + "'",
                                        "state", "'DELIVERED'",
                                        "review_at", "NULL",
                                        "watch_until", "NULL"))))
                .update();
        jdbc.sql("INSERT INTO attempt SELECT %s FROM model JOIN attempt ON delivery_id = id"
                        .formatted(columnsOf("attempt", Map.of("delivery_id", id))))
                .update();
    }

    private String columnsOf(String table, Map<String, String> changed) {
        String source = table.equals("delivery") ? "model" : table;
        return jdbc
                .sql("SELECT attname FROM pg_attribute WHERE attrelid = ?::regclass AND attnum > 0 ORDER BY attnum")
                .param(table)
                .query(Row.mapper(row -> row.text("attname")))
                .list()
                .stream()
                .map(column -> changed.getOrDefault(column, source + "." + column))
                .collect(joining(", "));
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
