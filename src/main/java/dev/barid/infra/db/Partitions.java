package dev.barid.infra.db;

import dev.barid.infra.Ids;
import jakarta.annotation.PostConstruct;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Creates the daily partitions of the history tables ahead of time, and drops old ones. */
@Component
public class Partitions {
    /** This is low because every statement pays for each partition, even an empty one. */
    private static final int DAYS_AHEAD = 2;

    /** The partitions of one day, in UTC. */
    public record Day(LocalDate date) {

        public String suffix() {
            return date.format(DateTimeFormatter.BASIC_ISO_DATE);
        }

        public UUID firstId() {
            return Ids.lowerBound(date.atStartOfDay(ZoneOffset.UTC).toInstant());
        }

        public UUID nextId() {
            return Ids.lowerBound(end());
        }

        public boolean holds(UUID id) {
            return date.equals(LocalDate.ofInstant(Ids.timeOf(id), ZoneOffset.UTC));
        }

        public Instant end() {
            return date.plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant();
        }
    }

    private final Database database;
    private final JdbcClient jdbc;
    private final Clock clock;
    private final Shards shards;

    private volatile boolean holdEarlierRows;

    Partitions(Database database, JdbcClient jdbc, Clock clock, Shards shards) {
        this.database = database;
        this.jdbc = jdbc;
        this.clock = clock;
        this.shards = shards;
    }

    /**
     * Returns the parameters of {@code id = ANY(:ids) AND id BETWEEN :first AND :last}. The range lets PostgreSQL skip
     * partitions, which it cannot do from the array.
     */
    public static Map<String, Object> idRangeParams(Collection<UUID> ids) {
        LongSummaryStatistics times =
                ids.stream().mapToLong(id -> Ids.timeOf(id).toEpochMilli()).summaryStatistics();
        UUID first = Ids.lowerBound(Instant.ofEpochMilli(times.getMin()));
        UUID last = new UUID(times.getMax() << 16 | 0xFFFF, -1);
        return Map.of("ids", SqlArrays.ids(ids), "first", first, "last", last);
    }

    /** Starts with yesterday, for a node whose clock is behind, unless that day has already been dropped. */
    @PostConstruct
    public void createAhead() {
        holdEarlierRows = jdbc.sql("SELECT EXISTS (SELECT FROM pg_inherits WHERE inhparent = 'delivery_v10'::regclass)")
                .query(Boolean.class)
                .single();
        // A node can start while a worker is down. The days that are there already last until it is back.
        if (!shards.areReachable()) {
            return;
        }
        LocalDate today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
        Instant droppedUntil = droppedUntil();
        today.minusDays(1)
                .datesUntil(today.plusDays(DAYS_AHEAD + 1))
                .map(Day::new)
                .filter(day -> day.end().isAfter(droppedUntil))
                .forEach(day -> database.runInTransaction(
                        Pool.BACKGROUND,
                        () -> jdbc.sql("SELECT create_partitions(?, ?, ?)")
                                .params(day.suffix(), day.firstId(), day.nextId())
                                .query()
                                .listOfRows()));
    }

    /** Whether any delivery that schema version 10 wrote may be left. Those are in no range of ids. */
    public boolean holdEarlierRows() {
        return holdEarlierRows;
    }

    /** The end of the last day that was dropped. */
    public Instant droppedUntil() {
        return Ids.timeOf(
                jdbc.sql("""
                        SELECT substring(pg_get_expr(relpartbound, oid) FROM '[0-9a-f-]{36}')::uuid AS bound
                        FROM pg_class WHERE oid = 'delivery_old'::regclass
                        """).query(Row.mapper(row -> row.id("bound"))).single());
    }

    /** Returns the days that had ended by this time, oldest first. */
    public List<Day> endedBy(Instant time) {
        return jdbc
                .sql("""
                        SELECT substring(inhrelid::regclass::text FROM '[0-9]{8}$') AS suffix FROM pg_inherits
                        WHERE inhparent = 'delivery'::regclass AND inhrelid <> 'delivery_old'::regclass ORDER BY 1
                        """)
                .query(Row.mapper(
                        row -> new Day(LocalDate.parse(row.text("suffix"), DateTimeFormatter.BASIC_ISO_DATE))))
                .list()
                .stream()
                .filter(day -> !day.end().isAfter(time))
                .toList();
    }

    /**
     * Drops the oldest day, except the few {@code carried} deliveries. Call it last in a transaction, as all history is
     * locked until the commit. Returns false if getting the lock would take longer than a login code can wait.
     */
    public boolean drop(Day day, List<UUID> carried) {
        // The timeout takes the lock back from a node that freezes before it commits.
        return jdbc.sql(
                        "SELECT drop_partitions(?, ?, ?) AS dropped, set_config('idle_in_transaction_session_timeout', '1500ms', true)")
                .params(day.suffix(), day.nextId(), SqlArrays.ids(carried))
                .query(Row.mapper(row -> row.bool("dropped")))
                .single();
    }
}
