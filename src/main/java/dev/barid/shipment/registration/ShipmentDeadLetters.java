package dev.barid.shipment.registration;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.DeadLetters;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.ShipmentStore;
import jakarta.servlet.Filter;
import java.time.Clock;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Registrations that ran out of attempts or time. A replay resets both limits, and a discard stops the shipment. */
@Component
class ShipmentDeadLetters implements DeadLetters {
    private static final int BATCH_SIZE = 500;

    private final ShipmentStore shipments;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final Database database;
    private final Clock clock;

    ShipmentDeadLetters(
            ShipmentStore shipments, ParcelStore parcels, ParcelUnitOfWork unitOfWork, Database database, Clock clock) {
        this.shipments = shipments;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.database = database;
        this.clock = clock;
    }

    @Override
    public List<DeadLetter> list(Filter filter, UUID after, int limit) {
        return stillDead(parcels.findShipments(shipments.deadLetters(filter, after, limit))).stream()
                .map(shipment -> shipment.parcel().deadLetterOf(shipment))
                .toList();
    }

    @Override
    public int replay(Filter filter) {
        return changeAll(filter, shipment -> shipment.parcel().replay(clock.instant()));
    }

    @Override
    public int discard(Filter filter) {
        return changeAll(filter, shipment -> shipment.parcel().stop(shipment, clock.instant()));
    }

    private int changeAll(Filter filter, Consumer<Shipment> change) {
        int count = 0;
        List<UUID> ids = shipments.deadLetters(filter, Ids.MIN, BATCH_SIZE);
        while (!ids.isEmpty()) {
            count += changeBatch(ids, change);
            ids = shipments.deadLetters(filter, ids.get(ids.size() - 1), BATCH_SIZE);
        }
        return count;
    }

    private int changeBatch(List<UUID> ids, Consumer<Shipment> change) {
        return database.inTransaction(Pool.BACKGROUND, () -> {
            List<Shipment> dead = stillDead(parcels.lockShipments(ids));
            dead.forEach(change);
            unitOfWork.save(dead.stream().map(Shipment::parcel).collect(toSet()));
            return dead.size();
        });
    }

    private static List<Shipment> stillDead(List<Shipment> found) {
        return found.stream()
                .filter(shipment -> shipment.registration() == Registration.DEAD_LETTER)
                .toList();
    }
}
