package dev.barid.shipment.view;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Page;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.Timeline;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.ShipmentStore;
import dev.barid.shipment.store.TimelineStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Reads shipments, each with its parcel and its scans as they stood at one instant. */
@Component
public class ShipmentReader {

    private final ShipmentStore shipments;
    private final ParcelStore parcels;
    private final TimelineStore timelines;
    private final Database database;

    ShipmentReader(ShipmentStore shipments, ParcelStore parcels, TimelineStore timelines, Database database) {
        this.shipments = shipments;
        this.parcels = parcels;
        this.timelines = timelines;
        this.database = database;
    }

    public Optional<ShipmentView> find(String tenant, UUID id) {
        return inSnapshot(
                Pool.INTAKE,
                () -> load(shipments.find(tenant, id).stream().toList()).stream()
                        .findFirst()
                        .map(ShipmentSearch.Found::view));
    }

    public Page<ShipmentView> list(ShipmentStore.Filter filter, Page.Request request) {
        return inSnapshot(Pool.INTAKE, () -> {
            Page<ShipmentStore.Ref> page = request.pageOf(
                    shipments.list(filter, request.after(), request.rowsToRead()), ShipmentStore.Ref::shipment);
            return new Page<>(load(page.data()), page.nextCursor()).map(ShipmentSearch.Found::view);
        });
    }

    /** For operators: finds shipments of any tenant, newest first. */
    List<ShipmentSearch.Found> withIds(List<UUID> ids) {
        return inSnapshot(Pool.BACKGROUND, () -> load(shipments.withIds(ids)));
    }

    private <T> T inSnapshot(Pool pool, Supplier<T> reads) {
        return database.inTransaction(pool, () -> {
            shipments.beginSnapshotRead();
            return reads.get();
        });
    }

    /** Keeps the order of {@code refs}. */
    private List<ShipmentSearch.Found> load(List<ShipmentStore.Ref> refs) {
        List<UUID> ids = refs.stream().map(ShipmentStore.Ref::parcel).toList();
        Map<UUID, Parcel> byId = parcels.find(ids).stream().collect(toMap(Parcel::id, parcel -> parcel));
        Map<UUID, Timeline> timelinesById = timelines.of(ids);
        return refs.stream()
                .map(ref -> {
                    Parcel parcel = requireNonNull(byId.get(ref.parcel()));
                    Shipment shipment = parcel.findShipment(ref.shipment()).orElseThrow();
                    Timeline timeline = timelinesById.getOrDefault(ref.parcel(), Timeline.EMPTY);
                    return new ShipmentSearch.Found(
                            ref.tenant(), shipment.version(), ShipmentView.of(parcel, shipment, timeline));
                })
                .toList();
    }
}
