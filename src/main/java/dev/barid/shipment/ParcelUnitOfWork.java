package dev.barid.shipment;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.db.Database;
import dev.barid.queue.Lane;
import dev.barid.queue.Wakeups;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.TrackingAccounts;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.TimelineStore;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Saves changed parcels with their shipments, scans and events. Every change takes this path, in one transaction: lock
 * the parcels in {@link ParcelStore}, call their methods, and save them here.
 */
@Component
public class ParcelUnitOfWork {
    private final ParcelStore parcels;
    private final TimelineStore timelines;
    private final ShipmentEventPublisher publisher;
    private final Wakeups wakeups;
    private final TrackingAccounts trackingAccounts;
    private final Clock clock;

    ParcelUnitOfWork(
            ParcelStore parcels,
            TimelineStore timelines,
            ShipmentEventPublisher publisher,
            Wakeups wakeups,
            TrackingAccounts trackingAccounts,
            Clock clock) {
        this.parcels = parcels;
        this.timelines = timelines;
        this.publisher = publisher;
        this.wakeups = wakeups;
        this.trackingAccounts = trackingAccounts;
        this.clock = clock;
    }

    /** @throws DuplicateKeyException if another transaction has made one of the new parcels meanwhile */
    public void save(Collection<Parcel> changed) {
        if (changed.isEmpty()) {
            return;
        }
        parcels.save(changed);
        timelines.extend(changed);
        List<Shipment> shipments =
                changed.stream().flatMap(parcel -> parcel.shipments().stream()).toList();
        publisher.publish(shipments);
        parcels.saveChangedShipments(shipments);
        Instant now = clock.instant();
        Set<Lane> ready = changed.stream()
                .filter(parcel -> parcel.pending()
                        .filter(next -> next.batch() == null && !next.dueAt().isAfter(now))
                        .isPresent())
                .filter(parcel -> trackingAccounts.named(parcel.account()).isPresent())
                .flatMap(parcel -> parcel.lane().stream())
                .collect(toSet());
        Database.afterCommit(() -> ready.forEach(wakeups::wake));
    }
}
