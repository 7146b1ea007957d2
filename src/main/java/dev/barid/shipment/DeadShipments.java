package dev.barid.shipment;

import static java.util.stream.Collectors.toSet;

import dev.barid.dispatch.DeadLetters;
import dev.barid.dispatch.Lane;
import dev.barid.platform.Ids;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.provider.tracking.Tracker;
import jakarta.servlet.Filter;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Registrations that ran out of attempts or time. A replay gives each all of both again; a discard stops it. */
@Component
class DeadShipments implements DeadLetters {

    private static final int SET_SIZE = 500;

    private final ShipmentStore shipments;
    private final ParcelStore parcels;
    private final ParcelLedger ledger;
    private final Database database;
    private final Clock clock;

    DeadShipments(ShipmentStore shipments, ParcelStore parcels, ParcelLedger ledger, Database database, Clock clock) {
        this.shipments = shipments;
        this.parcels = parcels;
        this.ledger = ledger;
        this.database = database;
        this.clock = clock;
    }

    @Override
    public List<DeadLetter> list(Filter filter, UUID after, int limit) {
        List<ShipmentStore.Place> places = shipments.dead(filter, after, limit);
        return stillDead(places, parcels.find(parcelsOf(places))).stream()
                .map(dead -> new DeadLetter(
                        dead.shipment().id,
                        new Lane(Tracker.WORK, dead.parcel().trafficClass),
                        dead.shipment().tenant,
                        String.valueOf(dead.parcel().reason),
                        dead.parcel().key.account(),
                        dead.parcel().callsMade,
                        dead.parcel().presence == Presence.MAYBE,
                        null,
                        null))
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

    private record Dead(Parcel parcel, Shipment shipment) {}

    private int changeAll(Filter filter, Consumer<Dead> change) {
        int count = 0;
        List<ShipmentStore.Place> places = shipments.dead(filter, Ids.BEFORE_ALL, SET_SIZE);
        while (!places.isEmpty()) {
            count += changeSet(places, change);
            places = shipments.dead(filter, places.get(places.size() - 1).shipment(), SET_SIZE);
        }
        return count;
    }

    private int changeSet(List<ShipmentStore.Place> places, Consumer<Dead> change) {
        return database.inTransaction(Pool.BACKGROUND, () -> {
            List<Parcel> locked = parcels.lock(parcelsOf(places));
            List<Dead> dead = stillDead(places, locked);
            dead.forEach(change);
            ledger.save(locked);
            return dead.size();
        });
    }

    private static List<UUID> parcelsOf(List<ShipmentStore.Place> places) {
        return places.stream().map(ShipmentStore.Place::parcel).toList();
    }

    private static List<Dead> stillDead(List<ShipmentStore.Place> places, List<Parcel> found) {
        Set<UUID> chosen = places.stream().map(ShipmentStore.Place::shipment).collect(toSet());
        return found.stream()
                .flatMap(parcel -> parcel.followers.stream()
                        .filter(shipment ->
                                chosen.contains(shipment.id) && shipment.registration == Registration.DEAD_LETTER)
                        .map(shipment -> new Dead(parcel, shipment)))
                .toList();
    }
}
