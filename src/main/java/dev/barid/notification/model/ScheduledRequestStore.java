package dev.barid.notification.model;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Notes the small requests that a timer fans out, so that they are shown and listed as campaigns are. */
@Component
public class ScheduledRequestStore {
    public record ScheduledRequest(UUID notificationId, String tenant, Instant scheduleAt, int recipients) {}

    private final JdbcClient jdbc;

    ScheduledRequestStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void add(List<ScheduledRequest> requests) {
        jdbc.sql("""
                        INSERT INTO scheduled_request (notification_id, tenant, schedule_at, recipients)
                        SELECT * FROM unnest(:ids::uuid[], :tenants::text[], :times::timestamptz[], :recipients::int[])
                        """)
                .params(SqlArrays.of(requests)
                        .addIds("ids", ScheduledRequest::notificationId)
                        .add("tenants", ScheduledRequest::tenant)
                        .addInstants("times", ScheduledRequest::scheduleAt)
                        .add("recipients", ScheduledRequest::recipients))
                .update();
    }

    public Optional<ScheduledRequest> find(UUID id) {
        return Optional.ofNullable(find(List.of(id)).get(id));
    }

    public Map<UUID, ScheduledRequest> find(Collection<UUID> ids) {
        return jdbc.sql("SELECT * FROM scheduled_request WHERE notification_id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toMap(
                        row -> row.id("notification_id"),
                        row -> new ScheduledRequest(
                                row.id("notification_id"),
                                row.text("tenant"),
                                row.instant("schedule_at"),
                                row.integer("recipients"))));
    }
}
