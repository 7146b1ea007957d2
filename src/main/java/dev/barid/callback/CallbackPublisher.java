package dev.barid.callback;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.queue.Lane;
import dev.barid.queue.Wakeups;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.springframework.stereotype.Component;

/** Queues events for tenants' callback URLs. An event commits with its change, and is sent at least once. */
@Component
public class CallbackPublisher {
    static final Duration TTL = Duration.ofDays(1);

    /** @param data ids and states. Only a {@link ReceivedReply} holds an address or a message */
    public record Event(String tenant, TrafficClass trafficClass, String type, Object data) {
        Lane lane() {
            return laneOf(trafficClass);
        }
    }

    private final CallbackStore store;
    private final Catalog catalog;
    private final Wakeups wakeups;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;

    CallbackPublisher(
            CallbackStore store, Catalog catalog, Wakeups wakeups, ClusterMetrics clusterMetrics, Clock clock) {
        this.store = store;
        this.catalog = catalog;
        this.wakeups = wakeups;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
    }

    public boolean isEnabledFor(String tenant) {
        return catalog.tenant(tenant).map(Tenant::callback).isPresent();
    }

    /** Runs in the caller's transaction. */
    public void publish(List<Event> events) {
        if (events.isEmpty()) {
            return;
        }
        store.add(events, clock.instant());
        clusterMetrics.countArrivals(events.stream().map(Event::lane));
        Database.afterCommit(() -> events.stream().map(Event::lane).distinct().forEach(wakeups::triggerDispatcher));
    }

    /**
     * Bulk events have their own lane, so they cannot delay the others. No callback uses the transactional class, whose
     * threads and connections are kept for the messages themselves.
     */
    static Lane laneOf(TrafficClass trafficClass) {
        boolean canWait = trafficClass == TrafficClass.BULK || trafficClass == TrafficClass.BACKFILL;
        return new Lane(ReceiverAccounts.KIND, canWait ? TrafficClass.BULK : TrafficClass.NORMAL);
    }
}
