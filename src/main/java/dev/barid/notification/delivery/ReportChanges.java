package dev.barid.notification.delivery;

import dev.barid.catalog.Channel;
import dev.barid.notification.Origin;
import dev.barid.platform.Ids;
import dev.barid.platform.database.Columns;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells the reports of each delivery's moves, in the transaction that makes them. */
@Component
class ReportChanges {
    /** A claim does not pass the ledger, so pending work has one stage and no provider. */
    private static final Stage PENDING = new Stage(DeliveryState.PLANNED, Stage.Reach.DUE);

    private record Key(
            Instant hour, UUID notificationId, String tenant, Channel channel, String provider, Stage stage) {
        static Key of(Delivery delivery, Stage stage) {
            Origin origin = delivery.plan().origin();
            boolean pending = stage.state().isPending();
            return new Key(
                    Ids.timeOf(delivery.id()).truncatedTo(ChronoUnit.HOURS),
                    origin.notificationId(),
                    origin.tenant(),
                    delivery.plan().channel(),
                    pending ? "" : delivery.claim().map(Claim::account).orElse(""),
                    pending ? PENDING : stage);
        }
    }

    private final JdbcClient jdbc;

    ReportChanges(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    void countNew(List<Delivery> fresh) {
        add(arrivalsOf(fresh));
    }

    /** Counts the moves that these have made since they were read. */
    void follow(List<Delivery> deliveries) {
        Map<Key, Long> changes = arrivalsOf(deliveries);
        for (Delivery delivery : deliveries) {
            if (delivery.saved != null) {
                changes.merge(Key.of(delivery, delivery.saved), -1L, Long::sum);
            }
        }
        changes.values().removeIf(change -> change == 0);
        add(changes);
    }

    private static Map<Key, Long> arrivalsOf(List<Delivery> deliveries) {
        var arrivals = new HashMap<Key, Long>();
        deliveries.forEach(delivery -> arrivals.merge(Key.of(delivery, delivery.stage()), 1L, Long::sum));
        return arrivals;
    }

    private void add(Map<Key, Long> changes) {
        if (changes.isEmpty()) {
            return;
        }
        jdbc.sql("""
                        INSERT INTO report_change (hour, tenant, type, channel, provider, state, reach, count)
                        SELECT hour, tenant, coalesce((SELECT type FROM notification WHERE id = notification_id), ''),
                               channel, provider, state, reach, sum(count)
                        FROM unnest(:hours::timestamptz[], :notifications::uuid[], :tenants::text[], :channels::text[],
                                    :providers::text[], :states::text[], :reaches::text[], :changes::bigint[])
                             AS change(hour, notification_id, tenant, channel, provider, state, reach, count)
                        GROUP BY 1, 2, 3, 4, 5, 6, 7
                        """)
                .params(Columns.of(changes.keySet())
                        .add("hours", Key::hour)
                        .add("notifications", Key::notificationId)
                        .add("tenants", Key::tenant)
                        .add("channels", Key::channel)
                        .add("providers", Key::provider)
                        .add("states", key -> key.stage().state())
                        .add("reaches", key -> key.stage().reach())
                        .add("changes", changes::get)
                        .arrays())
                .update();
    }
}
