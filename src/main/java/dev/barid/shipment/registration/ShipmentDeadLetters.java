package dev.barid.shipment.registration;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.DeadLetters;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.ShipmentStore;
import jakarta.servlet.Filter;
import java.time.Clock;
import java.util.List;
import java.util.Set;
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
        List<ShipmentStore.Ref> refs = shipments.deadLetters(filter, after, limit);
        return stillDead(refs, parcels.find(parcelsOf(refs))).stream()
                .map(dead -> dead.parcel().deadLetterOf(dead.shipment()))
                .toList();
    }

    @Override
    public int replay(Filter filter) {
        return changeAll(filter, dead -> dead.parcel().replay(clock.instant()));
    }

    @Override
    public int discard(Filter filter) {
        return changeAll(filter, dead -> dead.parcel().stop(dead.shipment(), clock.instant()));
    }

    private record DeadShipment(Parcel parcel, Shipment shipment) {}

    private int changeAll(Filter filter, Consumer<DeadShipment> change) {
        int count = 0;
        List<ShipmentStore.Ref> refs = shipments.deadLetters(filter, Ids.MIN, BATCH_SIZE);
        while (!refs.isEmpty()) {
            count += changeBatch(refs, change);
            refs = shipments.deadLetters(filter, refs.get(refs.size() - 1).shipment(), BATCH_SIZE);
        }
        return count;
    }

    private int changeBatch(List<ShipmentStore.Ref> refs, Consumer<DeadShipment> change) {
        return database.inTransaction(Pool.BACKGROUND, () -> {
            List<Parcel> locked = parcels.lock(parcelsOf(refs));
            List<DeadShipment> dead = stillDead(refs, locked);
            dead.forEach(change);
            unitOfWork.save(locked);
            return dead.size();
        });
    }

    private static List<UUID> parcelsOf(List<ShipmentStore.Ref> refs) {
        return refs.stream().map(ShipmentStore.Ref::parcel).toList();
    }

    private static List<DeadShipment> stillDead(List<ShipmentStore.Ref> refs, List<Parcel> found) {
        Set<UUID> chosen = refs.stream().map(ShipmentStore.Ref::shipment).collect(toSet());
        return found.stream()
                .flatMap(parcel -> parcel.shipments().stream()
                        .filter(shipment ->
                                chosen.contains(shipment.id()) && shipment.registration() == Registration.DEAD_LETTER)
                        .map(shipment -> new DeadShipment(parcel, shipment)))
                .toList();
    }
}
