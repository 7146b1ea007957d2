package dev.barid.bench.rig;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Fills history with copies of a delivery that was really sent, as sending them all would take hours. */
public final class HistoryFiller {
    /** Each copy has its own random values wherever an index would scatter real ones. */
    static final Map<String, String> CHANGED = Map.of(
            "id", RowCopier.ID,
            "notification_id", RowCopier.idOf("0"),
            "source_row", "n",
            "address_hash", "rpad(md5('a' || :start + n), length(address_hash), 'x')",
            "other_hashes", "rpad(md5('b' || :start + n), length(other_hashes), 'x')",
            "provider_message_id", "md5('c' || :start + n)::uuid::text");

    private final JdbcClient jdbc;
    private final RowCopier deliveries;

    private HistoryFiller(JdbcClient jdbc) {
        this.jdbc = jdbc;
        this.deliveries = new RowCopier(jdbc, "delivery", "accepted_at IS NOT NULL", CHANGED);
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

    public void fillToday(long count) {
        var today = new Partitions.Day(LocalDate.now(ZoneOffset.UTC));
        Instant start = Ids.timeOf(today.firstId());
        Duration half = Duration.between(start, Instant.now()).dividedBy(2);
        Stream.of(start, start.plus(half)).parallel().forEach(from -> deliveries.copy(from, half, count / 2));
        vacuum();
    }

    public void fillPastDays(int days, long deliveriesEach) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        today.minusDays(days).datesUntil(today).map(Partitions.Day::new).forEach(day -> {
            createPartitions(jdbc, day);
            deliveries.copy(Ids.timeOf(day.firstId()), Duration.ofDays(1), deliveriesEach);
        });
        vacuum();
    }

    static void createPartitions(JdbcClient jdbc, Partitions.Day day) {
        jdbc.sql("SELECT create_partitions(?, ?, ?)")
                .params(day.suffix(), day.firstId(), day.nextId())
                .query()
                .listOfRows();
    }

    /** Real history would have been vacuumed by now. */
    private void vacuum() {
        jdbc.sql("VACUUM (ANALYZE)").update();
    }
}
