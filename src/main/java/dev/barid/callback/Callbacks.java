package dev.barid.callback;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Wakeups;
import dev.barid.platform.Ids;
import dev.barid.platform.Json;
import dev.barid.platform.database.Database;
import dev.barid.platform.meter.Meters;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/** Events for tenants' receivers. Each commits with the change that it tells of, and is sent at least once. */
@Component
public class Callbacks {
    static final Duration PATIENCE = Duration.ofDays(1);

    /** @param data ids and states. Only a {@link ReceivedReply} holds an address or a message */
    public record Event(String tenant, TrafficClass trafficClass, String type, Object data) {}

    private record Payload(String type, Instant timestamp, Object data) {}

    private final CallbackStore store;
    private final Catalog catalog;
    private final Wakeups wakeups;
    private final Meters meters;
    private final Clock clock;

    Callbacks(CallbackStore store, Catalog catalog, Wakeups wakeups, Meters meters, Clock clock) {
        this.store = store;
        this.catalog = catalog;
        this.wakeups = wakeups;
        this.meters = meters;
        this.clock = clock;
    }

    public boolean areWantedBy(String tenant) {
        return catalog.tenant(tenant).map(Tenant::callback).isPresent();
    }

    /** In the caller's transaction. */
    public void add(List<Event> events) {
        if (events.isEmpty()) {
            return;
        }
        List<CallbackStore.Fresh> fresh = keep(events);
        meters.countArrivals(fresh.stream().map(CallbackStore.Fresh::lane));
        Database.afterCommit(
                () -> fresh.stream().map(CallbackStore.Fresh::lane).distinct().forEach(wakeups::releaser));
    }

    List<CallbackStore.Fresh> keep(List<Event> events) {
        Instant now = clock.instant();
        List<CallbackStore.Fresh> fresh = events.stream()
                .map(event -> new CallbackStore.Fresh(
                        Ids.at(now),
                        event.tenant(),
                        laneOf(event.trafficClass()),
                        Json.text(new Payload(event.type(), now, event.data())),
                        event.data() instanceof ReceivedReply))
                .toList();
        store.add(fresh, now, now.plus(PATIENCE));
        return fresh;
    }

    /** A campaign's news does not hold up a login code's, and none takes the threads and connections of the codes themselves. */
    static Lane laneOf(TrafficClass trafficClass) {
        boolean canWait = trafficClass == TrafficClass.BULK || trafficClass == TrafficClass.BACKFILL;
        return new Lane(Receivers.KIND, canWait ? TrafficClass.BULK : TrafficClass.NORMAL);
    }
}
