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
    /** Ends the stored name of a metric's totals by the hour, which are of all accounts together. */
    private static final String HOURLY = ".hourly";

    private final JdbcClient jdbc;

    MetricStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Writes in key order, so that two nodes cannot deadlock. */
    void add(Instant slot, Map<Series, Long> counts) {
        jdbc.sql("""
                WITH added (measure, account, lane, detail, count) AS (
                    SELECT * FROM unnest(:measures::text[], :accounts::text[], :lanes::text[], :details::text[], :counts::bigint[]))
                INSERT INTO meter (measure, account, lane, detail, count, slot)
                SELECT counted.* FROM commit_unflushed(), (
                    SELECT *, :slot::timestamptz FROM added
                    UNION ALL
                    SELECT measure || :suffix, '', lane, detail, sum(count), date_trunc('hour', :slot::timestamptz, 'UTC')
                    FROM added WHERE measure = ANY(:hourly) GROUP BY measure, lane, detail) AS counted
                ORDER BY 1, 2, 3, 4
                ON CONFLICT (measure, slot, account, lane, detail) DO UPDATE SET count = meter.count + excluded.count
                """)
                .param("slot", Row.timestamp(slot))
                .param("suffix", HOURLY)
                .param("hourly", namesOf(Metric.KEPT_BY_HOUR, ""))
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
                .param("measures", namesOf(wanted, ""))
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

    List<Readings.Reading> totals(Metric metric, boolean hourly, String laneEnding, List<Instant> edges) {
        return jdbc.sql("""
                        SELECT width_bucket(slot, :edges::timestamptz[]) AS period, lane, detail, sum(count) FROM meter
                        WHERE measure = :measure AND slot >= :from AND slot < :to AND lane LIKE '%' || :ending
                        GROUP BY 1, 2, 3
                        """)
                .params(SqlArrays.of(edges).addInstants("edges", edge -> edge))
                .param("measure", metric.name() + (hourly ? HOURLY : ""))
                .param("from", Row.timestamp(edges.get(0)))
                .param("to", Row.timestamp(edges.get(edges.size() - 1)))
                .param("ending", laneEnding)
                .query(Row.mapper(row -> new Readings.Reading(
                        new Series(metric, "", row.text("lane"), row.text("detail")),
                        edges.get(row.integer("period") - 1),
                        row.bigint("sum"))))
                .list();
    }

    void removeBefore(Instant oldestSlot, Instant oldestHour) {
        remove(namesOf(List.of(Metric.values()), ""), oldestSlot);
        remove(namesOf(Metric.KEPT_BY_HOUR, HOURLY), oldestHour);
    }

    private void remove(String[] measures, Instant before) {
        jdbc.sql("DELETE FROM meter WHERE measure = ANY(:measures) AND slot < :time")
                .param("measures", measures)
                .param("time", Row.timestamp(before))
                .update();
    }

    private static String[] namesOf(List<Metric> metrics, String suffix) {
        return metrics.stream().map(metric -> metric.name() + suffix).toArray(String[]::new);
    }
}
