package dev.barid.shipment;

import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.ShipmentListingStore;
import dev.barid.shipment.store.TimelineStore;
import dev.barid.shipment.store.TransitTimeStore;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Saves changed parcels with their work, shipments, scans and events. Every change takes this path, in one transaction: lock
 * the parcels in {@link ParcelStore}, call their methods, and save them here.
 */
@Component
public class ParcelUnitOfWork {
    private final ParcelStore parcels;
    private final TimelineStore timelines;
    private final ShipmentEventPublisher publisher;
    private final DelayTimers delayTimers;
    private final ShipmentListingStore listings;
    private final TransitTimeStore transitTimes;
    private final Clock clock;

    ParcelUnitOfWork(
            ParcelStore parcels,
            TimelineStore timelines,
            ShipmentEventPublisher publisher,
            DelayTimers delayTimers,
            ShipmentListingStore listings,
            TransitTimeStore transitTimes,
            Clock clock) {
        this.delayTimers = delayTimers;
        this.listings = listings;
        this.transitTimes = transitTimes;
        this.parcels = parcels;
        this.timelines = timelines;
        this.publisher = publisher;
        this.clock = clock;
    }

    /** @throws DuplicateKeyException if another transaction has made one of the new parcels meanwhile */
    public void save(Collection<Parcel> changed) {
        if (changed.isEmpty()) {
            return;
        }
        parcels.save(changed, clock.instant());
        timelines.extend(changed);
        saveShipmentsOf(changed);
        transitTimes.count(changed);
    }

    /** Leaves the parcels' own rows as they are, and so their age. */
    void saveShipmentsOf(Collection<Parcel> changed) {
        List<Shipment> shipments =
                changed.stream().flatMap(parcel -> parcel.shipments().stream()).toList();
        publisher.publish(shipments);
        delayTimers.update(shipments);
        parcels.saveChangedShipments(shipments);
        listings.save(shipments);
    }
}
