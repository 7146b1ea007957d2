package dev.barid.notification.status;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.NotificationLanes;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts the requests that are due and have no deliveries yet. Their recipients are encrypted, so no search finds them. */
@Component
public class FanOutBacklog {
    private static final int MAX_COUNTED = 1_000;

    public record Waiting(int requests, Instant oldest) {
        public boolean mayBeMore() {
            return requests >= MAX_COUNTED;
        }
    }

    private final JdbcClient jdbc;
    private final Clock clock;

    FanOutBacklog(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Empty if none waits. */
    public Optional<Waiting> of(Collection<String> tenants) {
        return jdbc.sql("""
                        SELECT count(*) AS requests, min(accepted_at) AS oldest FROM (
                            SELECT DISTINCT id FROM unnest(:lanes::text[]) AS wanted, LATERAL (
                                (SELECT id, tenant FROM work WHERE lane = wanted AND turn IS NOT NULL
                                 ORDER BY route, tenant, turn LIMIT :most)
                                UNION ALL
                                (SELECT id, tenant FROM work WHERE lane = wanted AND due_at <= :now
                                 ORDER BY due_at LIMIT :most)) AS due
                            WHERE tenant = ANY(:tenants)) AS entry,
                        LATERAL (SELECT accepted_at FROM notification WHERE id = entry.id AND addressees IS NOT NULL OFFSET 0) AS request
                        HAVING count(*) > 0
                        """)
                .param(
                        "lanes",
                        TrafficClass.OF_MESSAGES.stream()
                                .map(each -> NotificationLanes.fanOut(each).toString())
                                .toArray(String[]::new))
                .param("tenants", SqlArrays.texts(tenants))
                .param("now", Row.timestamp(clock.instant()))
                .param("most", MAX_COUNTED)
                .query(Row.mapper(row -> new Waiting(row.integer("requests"), row.instant("oldest"))))
                .optional();
    }
}
