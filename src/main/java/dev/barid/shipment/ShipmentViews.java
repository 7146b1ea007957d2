package dev.barid.shipment;

import static java.util.stream.Collectors.toMap;

import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Page;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Reads shipments for their tenant. */
@Component
public class ShipmentViews {

    private final ShipmentStore shipments;
    private final ParcelStore parcels;
    private final Timelines timelines;
    private final Database database;

    ShipmentViews(ShipmentStore shipments, ParcelStore parcels, Timelines timelines, Database database) {
        this.shipments = shipments;
        this.parcels = parcels;
        this.timelines = timelines;
        this.database = database;
    }

    public Optional<ShipmentView> find(String tenant, UUID id) {
        return database.using(
                Pool.INTAKE,
                () -> at(shipments.find(tenant, id).stream().toList()).stream().findFirst());
    }

    public Page<ShipmentView> list(ShipmentStore.Filter filter, Page.Request request) {
        return database.using(Pool.INTAKE, () -> {
            Page<ShipmentStore.Place> page = request.pageOf(
                    shipments.list(filter, request.after(), request.rowsToRead()), ShipmentStore.Place::shipment);
            // One may have moved on between the two reads.
            return new Page<>(
                    at(page.data()).stream()
                            .filter(view -> filter.registrations().contains(view.registration()))
                            .toList(),
                    page.nextCursor());
        });
    }

    /** In the same order. */
    public List<ShipmentView> at(List<ShipmentStore.Place> places) {
        List<UUID> ids = places.stream().map(ShipmentStore.Place::parcel).toList();
        Map<UUID, Parcel> byId = parcels.find(ids).stream().collect(toMap(parcel -> parcel.key.id(), parcel -> parcel));
        Map<UUID, Timeline> histories = timelines.of(ids);
        return places.stream()
                .flatMap(place -> Stream.ofNullable(byId.get(place.parcel()))
                        .flatMap(parcel -> parcel.followers.stream()
                                .filter(shipment -> shipment.id.equals(place.shipment()))
                                .map(shipment -> ShipmentView.of(
                                        parcel, shipment, histories.getOrDefault(place.parcel(), Timeline.EMPTY)))))
                .toList();
    }
}
