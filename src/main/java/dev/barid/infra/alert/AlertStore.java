package dev.barid.infra.alert;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.List;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** All nodes share one row for each kind and subject, so only one node opens or resolves an alert. */
@Component
class AlertStore {
    private static final RowMapper<Alert> MAPPER = Row.mapper(row -> new Alert(
            row.enumValue("name", Alert.Kind.class),
            row.text("subject"),
            row.text("message"),
            // A condition is stored with a count of 0, and shown as having happened once.
            Math.max(1, row.bigint("count")),
            row.instant("first_at"),
            row.instant("last_at"),
            row.instantOrNull("resolved_at")));

    private final JdbcClient jdbc;

    AlertStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Writes in key order, so that two nodes cannot deadlock. A resolved alert opens afresh. */
    void add(List<Alert> alerts) {
        jdbc.sql("""
                        INSERT INTO alert (name, subject, message, count, first_at, last_at)
                        SELECT * FROM unnest(:names::text[], :subjects::text[], :messages::text[], :counts::bigint[],
                                             :firsts::timestamptz[], :lasts::timestamptz[])
                        ORDER BY 1, 2
                        ON CONFLICT (name, subject) DO UPDATE
                        SET message = excluded.message, last_at = greatest(alert.last_at, excluded.last_at),
                            count = excluded.count + CASE WHEN alert.resolved_at IS NULL THEN alert.count ELSE 0 END,
                            first_at = CASE WHEN alert.resolved_at IS NULL THEN alert.first_at ELSE excluded.first_at END,
                            announced = alert.announced AND alert.resolved_at IS NULL, resolved_at = NULL
                        """)
                .params(SqlArrays.of(alerts)
                        .add("names", Alert::name)
                        .add("subjects", Alert::subject)
                        .add("messages", Alert::message)
                        .add("counts", Alert::count)
                        .add("firsts", Alert::firstAt)
                        .add("lasts", Alert::lastAt))
                .update();
    }

    List<Alert> takeUnannounced() {
        return jdbc.sql("""
                        WITH fresh AS MATERIALIZED (SELECT name, subject FROM alert WHERE NOT announced FOR UPDATE SKIP LOCKED)
                        UPDATE alert SET announced = true FROM fresh
                        WHERE (alert.name, alert.subject) = (fresh.name, fresh.subject) RETURNING alert.*
                        """).query(MAPPER).list();
    }

    /** Resolves and returns the alerts that have not been raised for as long as their kind stays open. */
    List<Alert> resolveInactive(Instant now) {
        return jdbc.sql("""
                        WITH inactive AS MATERIALIZED (
                            SELECT name, subject FROM alert JOIN unnest(:names::text[], :limits::timestamptz[]) AS kind(name, raised_by) USING (name)
                            WHERE announced AND resolved_at IS NULL AND last_at <= raised_by FOR UPDATE OF alert SKIP LOCKED)
                        UPDATE alert SET resolved_at = :now FROM inactive
                        WHERE (alert.name, alert.subject) = (inactive.name, inactive.subject) RETURNING alert.*
                        """)
                .param("now", Row.timestamp(now))
                .params(SqlArrays.of(List.of(Alert.Kind.values()))
                        .add("names", kind -> kind)
                        .add("limits", kind -> now.minus(kind.staysOpenFor())))
                .query(MAPPER)
                .list();
    }

    void removeLastRaisedBefore(Instant time) {
        jdbc.sql("DELETE FROM alert WHERE last_at < ?")
                .param(Row.timestamp(time))
                .update();
    }

    List<Alert> openOrResolvedAfter(Instant time) {
        return jdbc.sql("""
                        SELECT * FROM alert WHERE resolved_at IS NULL OR resolved_at > ?
                        ORDER BY resolved_at DESC NULLS FIRST, first_at DESC, name, subject
                        """).param(Row.timestamp(time)).query(MAPPER).list();
    }
}
