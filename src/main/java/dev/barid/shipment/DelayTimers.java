package dev.barid.shipment;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.shipment.model.DelayTransitions;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Shipment;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Keeps a timer for each shipment that someone will hear of as late or stuck. The timer is in the lane of tracking updates,
 * and only has that lane look at the parcel. A push that waits there is so applied first, and a look too many does no harm.
 */
@Component
public class DelayTimers {
    public static final Lane LANE = new Lane("updates", TrafficClass.LIVE);

    private final Catalog catalog;
    private final OutboxEntries outbox;
    private final Clock clock;

    DelayTimers(Catalog catalog, OutboxEntries outbox, Clock clock) {
        this.catalog = catalog;
        this.outbox = outbox;
        this.clock = clock;
    }

    /** For that lane's consumer, before it saves the parcels. */
    public void announceDue(Collection<Parcel> parcels) {
        Instant now = clock.instant();
        parcels.stream()
                .flatMap(parcel -> parcel.shipments().stream())
                .forEach(shipment -> transitionsOf(shipment, now).ifPresent(DelayTransitions::announceDue));
    }

    void update(List<Shipment> shipments) {
        Instant now = clock.instant();
        var old = new ArrayList<UUID>();
        var fresh = new HashMap<UUID, OutboxEntries.Timer>();
        for (Shipment shipment : shipments) {
            Instant dueAt = transitionsOf(shipment, now)
                    .map(DelayTransitions::nextDueAt)
                    .orElse(null);
            if (!shipment.hasTimerFor(dueAt, now)) {
                shipment.delayTimer().ifPresent(old::add);
                UUID id = null;
                if (dueAt != null) {
                    id = Ids.dated(dueAt);
                    fresh.put(
                            id,
                            new OutboxEntries.Timer(
                                    LANE, shipment.tenant(), shipment.parcel().id(), 1, dueAt));
                }
                shipment.setDelayTimer(id);
            }
        }
        outbox.replaceTimers(old, fresh);
    }

    private Optional<DelayTransitions> transitionsOf(Shipment shipment, Instant now) {
        return catalog.tenant(shipment.tenant()).map(tenant -> new DelayTransitions(shipment, tenant, now));
    }
}
