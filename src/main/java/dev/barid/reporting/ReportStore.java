package dev.barid.reporting;

import dev.barid.catalog.Channel;
import dev.barid.delivery.CountedState;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Stores the counts by hour and day, and rolls the rows of {@code count_delta} up into them and into campaigns' counts. */
@Component
class ReportStore {
    /** A report does not tell pending work that waits from that which is due. */
    private static final String REACH = "CASE reach WHEN 'NOT_YET' THEN 'DUE' ELSE reach END";

    /**
     * Adds the rows of {@code counted} to their own, to the total of their type and to the total of all. It writes in key
     * order, so that two nodes cannot deadlock.
     */
    private static final String ADD_COUNTED = """
            INSERT INTO report (step, start, tenant, type, channel, provider, state, reach, count)
            SELECT step, start, coalesce(tenant, ''), coalesce(type, ''), channel, provider, state, reach, sum(count) FROM counted
            GROUP BY step, start, ROLLUP (type, tenant), channel, provider, state, reach
            HAVING sum(count) <> 0 ORDER BY 1, 2, 3, 4, 5, 6, 7, 8
            ON CONFLICT (step, start, tenant, type, channel, provider, state, reach)
            DO UPDATE SET count = report.count + excluded.count
            """;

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
                        counted AS (
                            SELECT step, date_trunc(step, hour, 'UTC') AS start, tenant, type, channel, provider, state, %s AS reach, count
                            FROM taken, unnest(:steps::text[]) AS step WHERE hour IS NOT NULL),
                        added AS (%s),
                        tallied AS (
                            INSERT INTO tally (notification_id, channel, state, reach, count)
                            SELECT campaign, channel, state, reach, sum(count) FROM taken
                            WHERE EXISTS (SELECT FROM campaign WHERE notification_id = taken.campaign OFFSET 0)
                            GROUP BY 1, 2, 3, 4 HAVING sum(count) <> 0 ORDER BY 1, 2, 3, 4
                            ON CONFLICT (notification_id, channel, state, reach, writer) DO UPDATE SET count = tally.count + excluded.count)
                        SELECT count(*) FROM taken
                        """.formatted(REACH, ADD_COUNTED))
                .param("limit", limit)
                .param(
                        "steps",
                        Stream.of(ReportStep.values()).map(ReportStep::toString).toArray(String[]::new))
                .query(Integer.class)
                .single();
    }

    /** Moves rows that were stored without totals, the newest first. */
    void moveOld(int limit) {
        jdbc.sql("""
                        WITH counted AS (
                            DELETE FROM old_report WHERE ctid = ANY(ARRAY(
                                SELECT ctid FROM old_report ORDER BY step DESC, start DESC LIMIT ? FOR UPDATE SKIP LOCKED))
                            RETURNING *)
                        """ + ADD_COUNTED).param(limit).update();
    }

    /**
     * One statement, so that a change counts once even if it is rolled up meanwhile. Rows are always split by channel,
     * which the rates need.
     */
    List<ReportCount> read(CountQuery query, int limit) {
        JdbcClient.StatementSpec statement = jdbc.sql("""
                        WITH counted AS MATERIALIZED (
                            SELECT period AS start, CASE WHEN :by_tenant THEN tenant END AS tenant, CASE WHEN :by_type THEN type END AS type,
                                   CASE WHEN :by_channel THEN channel END AS named_channel,
                                   CASE WHEN :by_provider THEN nullif(provider, '') END AS provider, channel, state, reach, sum(count)
                            FROM (SELECT period, tenant, type, channel, provider, state, reach, count
                                  FROM unnest(:steps::text[], :starts::timestamptz[], :periods::timestamptz[]) AS slice (step, start, period),
                                      LATERAL (SELECT * FROM report WHERE step = slice.step AND start = slice.start AND %s
                                               UNION ALL
                                               SELECT * FROM old_report WHERE step = slice.step AND start = slice.start OFFSET 0) AS stored
                                  UNION ALL
                                  SELECT (:edges::timestamptz[])[width_bucket(hour, :edges::timestamptz[])],
                                         tenant, type, channel, provider, state, %s, count
                                  FROM count_delta WHERE hour >= :from AND hour < :to) AS part
                            WHERE (:tenant::text[] IS NULL OR tenant = ANY(:tenant::text[]))
                              AND (:type::text[] IS NULL OR type = ANY(:type::text[]))
                              AND (:channel::text[] IS NULL OR channel = ANY(:channel::text[]))
                              AND (:provider::text[] IS NULL OR provider = ANY(:provider::text[]))
                            GROUP BY 1, 2, 3, 4, 5, 6, 7, 8 HAVING sum(count) <> 0 LIMIT :limit)
                        SELECT * FROM counted ORDER BY 1, 2, 3, 4, 5
                        """.formatted(fewestRowsFor(query), REACH));
        for (ReportDimension dimension : ReportDimension.values()) {
            Set<String> values = query.filters().get(dimension);
            statement = statement
                    .param("by_" + dimension, query.groupBy().contains(dimension))
                    .param(dimension.toString(), values == null ? null : SqlArrays.texts(values));
        }
        return statement
                .params(SqlArrays.of(query.slices())
                        .add("steps", CountQuery.Slice::step)
                        .addInstants("starts", CountQuery.Slice::start)
                        .addInstants("periods", CountQuery.Slice::period))
                .params(SqlArrays.of(query.edges()).addInstants("edges", edge -> edge))
                .param("from", Row.timestamp(query.edges().get(0)))
                .param("to", Row.timestamp(query.edges().get(query.edges().size() - 1)))
                .param("limit", limit)
                .query(Row.mapper(row -> new ReportCount(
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

    /** Reads the totals where they can answer, so that the number of tenants does not matter. */
    private static String fewestRowsFor(CountQuery query) {
        if (query.filters().containsKey(ReportDimension.TENANT)) {
            return "tenant = ANY(:tenant::text[])";
        }
        if (query.groupBy().contains(ReportDimension.TENANT)) {
            return "tenant > ''";
        }
        boolean needsTypes = query.filters().containsKey(ReportDimension.TYPE)
                || query.groupBy().contains(ReportDimension.TYPE);
        return needsTypes ? "tenant = '' AND type > ''" : "tenant = '' AND type = ''";
    }

    void removeBefore(ReportStep step, Instant time, int limit) {
        jdbc.sql("""
                        DELETE FROM report WHERE ctid = ANY(ARRAY(
                            SELECT ctid FROM report WHERE step = ? AND start < ? LIMIT ? FOR UPDATE SKIP LOCKED))
                        """).params(step.toString(), Row.timestamp(time), limit).update();
    }
}
