package dev.barid.notification.delivery;

import dev.barid.notification.Origin;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Campaigns' counts by state. Each connection adds to rows of its own, so no writer waits for another. */
@Component
public class Tallies {
    private record Key(UUID notificationId, Stage stage) {}

    private final JdbcClient jdbc;

    Tallies(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void expect(UUID notificationId, long deliveries) {
        add(Map.of(new Key(notificationId, Stage.WAITING), deliveries));
    }

    /** Counts the moves that these have made since they were read. */
    void follow(List<Delivery> deliveries) {
        var changes = new HashMap<Key, Long>();
        for (Delivery delivery : deliveries) {
            Origin origin = delivery.plan().origin();
            if (origin.campaign()) {
                if (delivery.saved != null) {
                    changes.merge(new Key(origin.notificationId(), delivery.saved), -1L, Long::sum);
                }
                changes.merge(new Key(origin.notificationId(), delivery.stage()), 1L, Long::sum);
            }
        }
        changes.values().removeIf(change -> change == 0);
        if (!changes.isEmpty()) {
            add(changes);
        }
    }

    private void add(Map<Key, Long> changes) {
        jdbc.sql("""
                INSERT INTO tally (notification_id, state, due, count, writer)
                SELECT *, pg_backend_pid() FROM unnest(:ids::uuid[], :states::text[], :due::boolean[], :changes::bigint[])
                ON CONFLICT (notification_id, state, due, writer) DO UPDATE SET count = tally.count + excluded.count
                """)
                .params(Columns.of(changes.entrySet())
                        .add("ids", change -> change.getKey().notificationId())
                        .add("states", change -> change.getKey().stage().state())
                        .add("due", change -> change.getKey().stage().due())
                        .add("changes", Map.Entry::getValue)
                        .arrays())
                .update();
    }

    public Map<UUID, Long> due(Collection<UUID> notificationIds) {
        return jdbc.sql("""
                SELECT notification_id, sum(count) FROM tally WHERE notification_id = ANY(:ids) AND state = 'PLANNED' AND due
                GROUP BY notification_id
                """)
                .param("ids", Columns.ids(notificationIds))
                .query(Row.toMap(row -> row.id("notification_id"), row -> row.number("sum")));
    }

    /** One statement, so that they add up. What is in the lanes is bounded, and is counted as it stands. */
    public Map<DeliveryState, Long> countByState(Origin origin) {
        return jdbc.sql("""
                WITH leased AS MATERIALIZED (
                    SELECT notification_id, state FROM delivery WHERE traffic_class = :class AND lease_until IS NOT NULL)
                SELECT state, sum(count) FROM (
                    SELECT state, count FROM tally WHERE notification_id = :id
                    UNION ALL SELECT state, 1 FROM leased WHERE notification_id = :id
                    UNION ALL SELECT 'PLANNED', -1 FROM leased WHERE notification_id = :id) AS part
                GROUP BY state
                """)
                .param("id", origin.notificationId())
                .param("class", origin.trafficClass().toString())
                .query(Row.toMap(row -> row.constant("state", DeliveryState.class), row -> row.number("sum")));
    }
}
