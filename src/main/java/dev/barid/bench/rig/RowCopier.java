package dev.barid.bench.rig;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Inserts copies of one real row. In a changed column's expression, {@code n} is the copy's number. */
final class RowCopier {
    /** An id of the copy's own, so that the copies are spread evenly over their span. */
    static final String ID = idOf("n");

    private final JdbcClient jdbc;
    private final UUID model;
    private final String insert;

    /** @param which chooses the model among the table's rows */
    RowCopier(JdbcClient jdbc, String table, String which, Map<String, String> changed) {
        this.jdbc = jdbc;
        this.model = jdbc.sql("SELECT id FROM " + table + " WHERE " + which + " LIMIT 1")
                .query(UUID.class)
                .single();
        String columns = jdbc.sql("""
                        SELECT attname FROM pg_attribute
                        WHERE attrelid = ?::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
                        """).param(table).query(String.class).list().stream()
                .map(column -> changed.getOrDefault(column, column))
                .collect(joining(", "));
        this.insert = """
                INSERT INTO %1$s SELECT %2$s
                FROM (SELECT * FROM %1$s WHERE id = :model OFFSET 0) AS model, generate_series(0, :count - 1) AS n
                """.formatted(table, columns);
    }

    static String idOf(String number) {
        return idOf(number, 1);
    }

    /** @param run how many copies in a row have consecutive ids, as a batch of a campaign has */
    static String idOf(String number, int run) {
        return "(lpad(to_hex(:start + (%1$s) / %2$d * %2$d * :span / :count), 12, '0') || '7' || lpad(to_hex(%1$s), 19, '0'))::uuid"
                .formatted(number, run);
    }

    /** The indexes stay in place, as built afterwards they would be denser than a day's work leaves them. */
    void copy(Instant from, Duration span, long count) {
        over(jdbc.sql(insert), from, span, count).param("model", model).update();
    }

    /** Gives a statement the parameters of {@link #idOf}. */
    static JdbcClient.StatementSpec over(JdbcClient.StatementSpec statement, Instant from, Duration span, long count) {
        return statement
                .param("start", from.toEpochMilli())
                .param("span", span.toMillis())
                .param("count", count);
    }
}
