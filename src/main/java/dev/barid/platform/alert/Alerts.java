package dev.barid.platform.alert;

import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Raising an alert never waits for the database, so any thread may do it, in a transaction or not. */
@Component
public class Alerts {
    private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);
    private static final Duration SHOWN_FOR = Duration.ofHours(24);

    private final Map<String, Alert> unsaved = new ConcurrentHashMap<>();
    private final Quiet quiet = new Quiet(Duration.ofMinutes(1));
    private final JdbcClient jdbc;
    private final Clock clock;

    Alerts(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    public void raise(Alert.Kind kind, String subject, String message) {
        Instant now = clock.instant();
        String key = kind + " " + subject;
        unsaved.merge(key, new Alert(kind, subject, message, 1, now, now), Alert::followedBy);
        if (quiet.isFirst(key)) {
            LOG.warn("Alert {}: {}", key, message);
        }
    }

    public void save() {
        List<Alert> alerts = unsaved.keySet().stream()
                .sorted()
                .map(unsaved::remove)
                .filter(Objects::nonNull)
                .toList();
        if (alerts.isEmpty()) {
            return;
        }
        jdbc.sql("""
                INSERT INTO alert (name, subject, message, count, first_at, last_at)
                SELECT * FROM unnest(:names::text[], :subjects::text[], :messages::text[], :counts::bigint[],
                                     :firsts::timestamptz[], :lasts::timestamptz[])
                ON CONFLICT (name, subject) DO UPDATE
                SET message = excluded.message, count = alert.count + excluded.count, last_at = excluded.last_at
                """)
                .params(Columns.of(alerts)
                        .add("names", Alert::name)
                        .add("subjects", Alert::subject)
                        .add("messages", Alert::message)
                        .add("counts", Alert::count)
                        .add("firsts", Alert::firstAt)
                        .add("lasts", Alert::lastAt)
                        .arrays())
                .update();
    }

    public List<Alert> recent() {
        return jdbc.sql("SELECT * FROM alert WHERE last_at > ? ORDER BY last_at DESC")
                .param(Row.timestamp(clock.instant().minus(SHOWN_FOR)))
                .query(Row.mapper(row -> new Alert(
                        row.constant("name", Alert.Kind.class),
                        row.text("subject"),
                        row.text("message"),
                        row.number("count"),
                        row.instant("first_at"),
                        row.instant("last_at"))))
                .list();
    }
}
