package dev.barid.notification.delivery;

import dev.barid.catalog.Channel;
import dev.barid.notification.Editions;
import dev.barid.notification.Origin;
import dev.barid.platform.Ids;
import dev.barid.platform.database.Columns;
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
    /** A claim does not pass the ledger, so pending work has one stage and no provider. */
    private static final Stage PENDING = new Stage(DeliveryState.PLANNED, Stage.Reach.DUE);

    private record Key(Instant hour, String type, String tenant, Channel channel, String provider, Stage stage) {
        static Key of(Delivery delivery, Stage stage, Editions editions) {
            Origin origin = delivery.plan().origin();
            boolean pending = stage.state().isPending();
            return new Key(
                    Ids.timeOf(delivery.id()).truncatedTo(ChronoUnit.HOURS),
                    editions.of(origin).rules().type(),
                    origin.tenant(),
                    delivery.plan().channel(),
                    pending ? "" : delivery.claim().map(Claim::account).orElse(""),
                    pending ? PENDING : stage);
        }
    }

    private final JdbcClient jdbc;
    private final Editions editions;

    ReportChanges(JdbcClient jdbc, Editions editions) {
        this.editions = editions;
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
                changes.merge(Key.of(delivery, delivery.saved, editions), -1L, Long::sum);
            }
        }
        changes.values().removeIf(change -> change == 0);
        add(changes);
    }

    private Map<Key, Long> arrivalsOf(List<Delivery> deliveries) {
        var arrivals = new HashMap<Key, Long>();
        deliveries.forEach(delivery -> arrivals.merge(Key.of(delivery, delivery.stage(), editions), 1L, Long::sum));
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
                .params(Columns.of(changes.keySet())
                        .add("hours", Key::hour)
                        .add("types", Key::type)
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
