package dev.barid.infra.metrics;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class MetricStore {
    private final JdbcClient jdbc;

    MetricStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Writes in key order, so that two nodes cannot deadlock. */
    void add(Instant slot, Map<Series, Long> counts) {
        jdbc.sql("""
                INSERT INTO meter (measure, account, lane, detail, count, slot)
                SELECT added.*, :slot FROM commit_unflushed(),
                    unnest(:measures::text[], :accounts::text[], :lanes::text[], :details::text[], :counts::bigint[]) AS added
                ORDER BY 1, 2, 3, 4
                ON CONFLICT (measure, slot, account, lane, detail) DO UPDATE SET count = meter.count + excluded.count
                """)
                .param("slot", Row.timestamp(slot))
                .params(SqlArrays.of(counts.keySet())
                        .add("measures", Series::metric)
                        .add("accounts", Series::account)
                        .add("lanes", Series::lane)
                        .add("details", Series::detail)
                        .add("counts", counts::get))
                .update();
    }

    List<Readings.Reading> since(Instant from, List<Metric> wanted) {
        return jdbc.sql("SELECT * FROM meter WHERE measure = ANY(:measures) AND slot >= :from")
                .param("measures", namesOf(wanted))
                .param("from", Row.timestamp(from))
                .query(Row.mapper(row -> new Readings.Reading(
                        new Series(
                                row.enumValue("measure", Metric.class),
                                row.text("account"),
                                row.text("lane"),
                                row.text("detail")),
                        row.instant("slot"),
                        row.bigint("count"))))
                .list();
    }

    void removeBefore(Instant time) {
        jdbc.sql("DELETE FROM meter WHERE measure = ANY(:measures) AND slot < :time")
                .param("measures", namesOf(List.of(Metric.values())))
                .param("time", Row.timestamp(time))
                .update();
    }

    private static String[] namesOf(List<Metric> wanted) {
        return wanted.stream().map(Metric::name).toArray(String[]::new);
    }
}
