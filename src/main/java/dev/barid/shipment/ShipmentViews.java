package dev.barid.shipment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Page;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Reads shipments, each with its parcel and its scans as they stood at one instant. */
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
        return inSnapshot(
                Pool.INTAKE,
                () -> at(shipments.find(tenant, id).stream().toList()).stream()
                        .findFirst()
                        .map(ShipmentSearch.Found::view));
    }

    public Page<ShipmentView> list(ShipmentStore.Filter filter, Page.Request request) {
        return inSnapshot(Pool.INTAKE, () -> {
            Page<ShipmentStore.Place> page = request.pageOf(
                    shipments.list(filter, request.after(), request.rowsToRead()), ShipmentStore.Place::shipment);
            return new Page<>(at(page.data()), page.nextCursor()).map(ShipmentSearch.Found::view);
        });
    }

    /** For operators: of any tenant, newest first. */
    List<ShipmentSearch.Found> withIds(List<UUID> ids) {
        return inSnapshot(Pool.BACKGROUND, () -> at(shipments.withIds(ids)));
    }

    private <T> T inSnapshot(Pool pool, Supplier<T> reads) {
        return database.inTransaction(pool, () -> {
            shipments.takeSnapshot();
            return reads.get();
        });
    }

    /** In the same order. */
    private List<ShipmentSearch.Found> at(List<ShipmentStore.Place> places) {
        List<UUID> ids = places.stream().map(ShipmentStore.Place::parcel).toList();
        Map<UUID, Parcel> byId = parcels.find(ids).stream().collect(toMap(parcel -> parcel.key.id(), parcel -> parcel));
        Map<UUID, Timeline> histories = timelines.of(ids);
        return places.stream()
                .map(place -> {
                    Parcel parcel = requireNonNull(byId.get(place.parcel()));
                    Shipment shipment = parcel.follower(place.shipment()).orElseThrow();
                    Timeline timeline = histories.getOrDefault(place.parcel(), Timeline.EMPTY);
                    return new ShipmentSearch.Found(
                            place.tenant(), shipment.version, ShipmentView.of(parcel, shipment, timeline));
                })
                .toList();
    }
}
