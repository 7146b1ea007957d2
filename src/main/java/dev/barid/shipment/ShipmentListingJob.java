package dev.barid.shipment;

import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.ShipmentListingStore;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Gives the shipments that an earlier version stored their listings and timers, in the background after an upgrade. */
@Component
public class ShipmentListingJob {
    private static final int BATCH_SIZE = 500;
    private static final int BATCHES_IN_A_RUN = 10;

    private final ShipmentListingStore listings;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final Database database;
    private volatile boolean done;

    ShipmentListingJob(
            ShipmentListingStore listings, ParcelStore parcels, ParcelUnitOfWork unitOfWork, Database database) {
        this.listings = listings;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.database = database;
    }

    public void run() {
        for (int batch = 0; batch < BATCHES_IN_A_RUN && !done; batch++) {
            done = database.inTransaction(Pool.BACKGROUND, () -> {
                List<UUID> next = listings.takeUnlistedParcels(BATCH_SIZE);
                unitOfWork.saveShipmentsOf(parcels.lock(next).values());
                return next.isEmpty();
            });
        }
    }
}
