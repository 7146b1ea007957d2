package dev.barid.reporting;

import dev.barid.catalog.Channel;
import dev.barid.delivery.CountedState;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.db.Row;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores the counts by hour and day, and rolls the rows of {@code count_delta} up into them and into campaigns' counts. */
@Component
class ReportStore {
    /** A report does not tell pending work that waits from that which is due. */
    private static final String REACH = "CASE reach WHEN 'NOT_YET' THEN 'DUE' ELSE reach END";

    record Cell(Instant start, Report.Group group, DeliveryCount count) {}

    private final JdbcClient jdbc;

    ReportStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns how many changes it rolled up. It writes in key order, so that two nodes cannot deadlock. */
    int rollUp(int limit) {
        return jdbc.sql("""
                        WITH taken AS (
                            DELETE FROM count_delta WHERE id = ANY(ARRAY(
                                SELECT id FROM count_delta ORDER BY id LIMIT :limit FOR UPDATE SKIP LOCKED))
                            RETURNING *),
                        added AS (
                            INSERT INTO report (step, start, tenant, type, channel, provider, state, reach, count)
                            SELECT step, date_trunc(step, hour, 'UTC'), tenant, type, channel, provider, state, %s, sum(count)
                            FROM taken, unnest(:steps::text[]) AS step WHERE hour IS NOT NULL
                            GROUP BY 1, 2, 3, 4, 5, 6, 7, 8 HAVING sum(count) <> 0 ORDER BY 1, 2, 3, 4, 5, 6, 7, 8
                            ON CONFLICT (step, start, tenant, type, channel, provider, state, reach)
                            DO UPDATE SET count = report.count + excluded.count),
                        tallied AS (
                            INSERT INTO tally (notification_id, channel, state, reach, count)
                            SELECT campaign, channel, state, reach, sum(count) FROM taken
                            WHERE EXISTS (SELECT FROM campaign WHERE notification_id = taken.campaign OFFSET 0)
                            GROUP BY 1, 2, 3, 4 HAVING sum(count) <> 0 ORDER BY 1, 2, 3, 4
                            ON CONFLICT (notification_id, channel, state, reach, writer) DO UPDATE SET count = tally.count + excluded.count)
                        SELECT count(*) FROM taken
                        """.formatted(REACH))
                .param("limit", limit)
                .param(
                        "steps",
                        Stream.of(ReportStep.values()).map(ReportStep::toString).toArray(String[]::new))
                .query(Integer.class)
                .single();
    }

    /**
     * One statement, so that a change counts once even if it is rolled up meanwhile. Rows are always split by channel,
     * which the rates need.
     */
    List<Cell> read(ReportQuery query, int limit) {
        JdbcClient.StatementSpec statement = jdbc.sql("""
                        SELECT start, CASE WHEN :by_tenant THEN tenant END AS tenant, CASE WHEN :by_type THEN type END AS type,
                               CASE WHEN :by_channel THEN channel END AS named_channel,
                               CASE WHEN :by_provider THEN nullif(provider, '') END AS provider, channel, state, reach, sum(count)
                        FROM (SELECT start, tenant, type, channel, provider, state, reach, count
                              FROM report WHERE step = :step AND start >= :from AND start < :to
                              UNION ALL
                              SELECT date_trunc(:step, hour, 'UTC'), tenant, type, channel, provider, state, %s, count
                              FROM count_delta WHERE hour >= :from AND hour < :to) AS part
                        WHERE (:tenant::text IS NULL OR tenant = :tenant) AND (:type::text IS NULL OR type = :type)
                          AND (:channel::text IS NULL OR channel = :channel) AND (:provider::text IS NULL OR provider = :provider)
                        GROUP BY 1, 2, 3, 4, 5, 6, 7, 8 HAVING sum(count) <> 0 ORDER BY 1, 2, 3, 4, 5 LIMIT :limit
                        """.formatted(REACH));
        for (ReportDimension dimension : ReportDimension.values()) {
            statement = statement
                    .param("by_" + dimension, query.groupBy().contains(dimension))
                    .param(dimension.toString(), query.filters().get(dimension), Types.VARCHAR);
        }
        return statement
                .param("step", query.step().toString())
                .param("from", Row.timestamp(query.from()))
                .param("to", Row.timestamp(query.to()))
                .param("limit", limit)
                .query(Row.mapper(row -> new Cell(
                        row.instant("start"),
                        new Report.Group(
                                row.textOrNull("tenant"),
                                row.textOrNull("type"),
                                row.textOrNull("named_channel"),
                                row.textOrNull("provider")),
                        new DeliveryCount(
                                row.enumValue("channel", Channel.class),
                                row.enumValue("state", DeliveryState.class),
                                row.enumValue("reach", CountedState.Reach.class),
                                row.bigint("sum")))))
                .list();
    }

    void removeBefore(ReportStep step, Instant time, int limit) {
        jdbc.sql("""
                        DELETE FROM report WHERE ctid = ANY(ARRAY(
                            SELECT ctid FROM report WHERE step = ? AND start < ? LIMIT ? FOR UPDATE SKIP LOCKED))
                        """).params(step.toString(), Row.timestamp(time), limit).update();
    }
}
