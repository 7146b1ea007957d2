package dev.barid.bench.rig;

import static java.util.stream.Collectors.joining;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Fills history with copies of a delivery that was really sent, as sending them all would take hours. */
public final class HistoryFiller {
    /** Each copy has its own random values wherever an index would scatter real ones. */
    private static final Map<String, String> CHANGED = Map.of(
            "id", "(lpad(to_hex(:start + n * :span / :count), 12, '0') || '7' || lpad(to_hex(n), 19, '0'))::uuid",
            "notification_id", ":notification",
            "source_row", "n",
            "address_hash", "rpad(md5('a' || :start + n), length(address_hash), 'x')",
            "other_hashes", "rpad(md5('b' || :start + n), length(other_hashes), 'x')",
            "provider_message_id", "md5('c' || :start + n)::uuid::text");

    private final JdbcClient jdbc;
    private final String model;
    private final String columns;

    private HistoryFiller(JdbcClient jdbc) {
        this.jdbc = jdbc;
        this.model = jdbc.sql("SELECT id FROM delivery WHERE accepted_at IS NOT NULL LIMIT 1")
                .query(String.class)
                .single();
        this.columns = jdbc.sql("""
                        SELECT attname FROM pg_attribute
                        WHERE attrelid = 'delivery'::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum
                        """).query(String.class).list().stream()
                .map(column -> CHANGED.getOrDefault(column, column))
                .collect(joining(", "));
    }

    /** Has a hub send a small campaign, one of whose deliveries is the model. */
    public static HistoryFiller in(BenchEnvironment environment) throws IOException, InterruptedException {
        Rig rig = environment.startHelperHub();
        rig.tenant().campaignTo(rig.tenant().upload(10).join());
        FixedRate.await(() -> rig.tenant().waiting() == 0, Duration.ofMinutes(1));
        environment.stopHub();
        return new HistoryFiller(
                JdbcClient.create(BenchDatabase.connectTo(environment.database().login())));
    }

    public void fillToday(long deliveries) {
        var today = new Partitions.Day(LocalDate.now(ZoneOffset.UTC));
        Instant start = Ids.timeOf(today.firstId());
        Duration half = Duration.between(start, Instant.now()).dividedBy(2);
        Stream.of(start, start.plus(half)).parallel().forEach(from -> copy(from, half, deliveries / 2));
        vacuum();
    }

    public void fillPastDays(int days, long deliveriesEach) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        today.minusDays(days).datesUntil(today).map(Partitions.Day::new).forEach(day -> {
            jdbc.sql("SELECT create_partitions(?, ?, ?)")
                    .params(day.suffix(), day.firstId(), day.nextId())
                    .query()
                    .listOfRows();
            copy(Ids.timeOf(day.firstId()), Duration.ofDays(1), deliveriesEach);
        });
        vacuum();
    }

    /** The indexes stay in place, as built afterwards they would be denser than a day's work leaves them. */
    private void copy(Instant from, Duration span, long count) {
        jdbc.sql(
                        "INSERT INTO delivery SELECT " + columns
                                + " FROM (SELECT * FROM delivery WHERE id = :model OFFSET 0) AS model, generate_series(0, :count - 1) AS n")
                .param("model", UUID.fromString(model))
                .param("notification", Ids.lowerBound(from))
                .param("start", from.toEpochMilli())
                .param("span", span.toMillis())
                .param("count", count)
                .update();
    }

    /** Real history would have been vacuumed by now. */
    private void vacuum() {
        jdbc.sql("VACUUM (ANALYZE)").update();
    }
}
