package dev.barid.delivery;

import dev.barid.catalog.Channel;
import dev.barid.infra.Ids;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells the reports of each delivery's moves, in the transaction that makes them. */
@Component
class ReportChanges {
    /** A claim does not pass the unit of work, so pending work has one stage and no provider. */
    private static final CountedState PENDING = new CountedState(DeliveryState.PLANNED, CountedState.Reach.DUE);

    private record Key(Instant hour, String type, String tenant, Channel channel, String provider, CountedState stage) {
        static Key of(Delivery delivery, CountedState stage, TypeSnapshotStore snapshots) {
            NotificationHeader header = delivery.plan().header();
            boolean pending = stage.state().isPending();
            return new Key(
                    Ids.timeOf(delivery.id()).truncatedTo(ChronoUnit.HOURS),
                    snapshots.of(header).rules().type(),
                    header.tenant(),
                    delivery.plan().channel(),
                    pending ? "" : delivery.claim().map(Claim::account).orElse(""),
                    pending ? PENDING : stage);
        }
    }

    private final JdbcClient jdbc;
    private final TypeSnapshotStore snapshots;

    ReportChanges(JdbcClient jdbc, TypeSnapshotStore snapshots) {
        this.snapshots = snapshots;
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
                changes.merge(Key.of(delivery, delivery.saved, snapshots), -1L, Long::sum);
            }
        }
        changes.values().removeIf(change -> change == 0);
        add(changes);
    }

    private Map<Key, Long> arrivalsOf(List<Delivery> deliveries) {
        var arrivals = new HashMap<Key, Long>();
        deliveries.forEach(delivery -> arrivals.merge(Key.of(delivery, delivery.stage(), snapshots), 1L, Long::sum));
        return arrivals;
    }

    private void add(Map<Key, Long> changes) {
        if (changes.isEmpty()) {
            return;
        }
        jdbc.sql("""
                        INSERT INTO report_change (hour, tenant, type, channel, provider, state, reach, count)
                        SELECT * FROM unnest(:hours::timestamptz[], :tenants::text[], :types::text[], :channels::text[],
                                             :providers::text[], :states::text[], :reaches::text[], :changes::bigint[])
                        """)
                .params(SqlArrays.of(changes.keySet())
                        .add("hours", Key::hour)
                        .add("types", Key::type)
                        .add("tenants", Key::tenant)
                        .add("channels", Key::channel)
                        .add("providers", Key::provider)
                        .add("states", key -> key.stage().state())
                        .add("reaches", key -> key.stage().reach())
                        .add("changes", changes::get))
                .update();
    }
}
