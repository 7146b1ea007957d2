package dev.barid.platform.database;

import dev.barid.platform.Ids;
import jakarta.annotation.PostConstruct;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps a partition a day ready for each table that is partitioned by a time-ordered id. */
@Component
public class Partitions {
    /** Few, as every statement pays for each partition, empty or not. */
    private static final int DAYS_AHEAD = 2;

    private final Database database;
    private final JdbcClient jdbc;
    private final Clock clock;

    Partitions(Database database, JdbcClient jdbc, Clock clock) {
        this.database = database;
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Starts at yesterday, for a node whose clock is behind. */
    @PostConstruct
    public void createAhead() {
        LocalDate today = LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
        today.minusDays(1)
                .datesUntil(today.plusDays(DAYS_AHEAD + 1))
                .forEach(day -> database.runInTransaction(
                        Pool.BACKGROUND,
                        () -> jdbc.sql("SELECT create_partitions(:suffix, :first, :next)")
                                .param("suffix", day.format(DateTimeFormatter.BASIC_ISO_DATE))
                                .param("first", firstIdOf(day))
                                .param("next", firstIdOf(day.plusDays(1)))
                                .query()
                                .listOfRows()));
    }

    private static UUID firstIdOf(LocalDate day) {
        return Ids.floor(day.atStartOfDay(ZoneOffset.UTC).toInstant());
    }
}
