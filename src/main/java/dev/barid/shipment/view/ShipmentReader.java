package dev.barid.shipment.view;

import dev.barid.catalog.Catalog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Page;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.Timeline;
import dev.barid.shipment.model.TrackingLinks;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.shipment.store.ShipmentListingStore;
import dev.barid.shipment.store.ShipmentStore;
import dev.barid.shipment.store.TimelineStore;
import java.time.Clock;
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
    private final TrackingLinks links;
    private final Catalog catalog;
    private final Database database;
    private final Clock clock;

    ShipmentReader(
            ShipmentStore shipments,
            ParcelStore parcels,
            TimelineStore timelines,
            TrackingLinks links,
            Catalog catalog,
            Database database,
            Clock clock) {
        this.links = links;
        this.catalog = catalog;
        this.clock = clock;
        this.shipments = shipments;
        this.parcels = parcels;
        this.timelines = timelines;
        this.database = database;
    }

    public Optional<ShipmentView> find(String tenant, UUID id) {
        return inSnapshot(Pool.INTAKE, () -> {
            List<UUID> own = shipments.numberOf(tenant, id).isPresent() ? List.of(id) : List.of();
            return load(own).stream().findFirst().map(ShipmentSearch.Found::view);
        });
    }

    public Page<ShipmentView> list(ShipmentStore.Filter filter, Page.Request request) {
        return inSnapshot(Pool.INTAKE, () -> {
            Page<UUID> page = request.pageOf(
                            shipments.list(filter, request.after(), request.rowsToRead()),
                            ShipmentListingStore.Entry::key)
                    .map(ShipmentListingStore.Entry::id);
            return new Page<>(load(page.data()), page.nextCursor()).map(ShipmentSearch.Found::view);
        });
    }

    /** Empty unless the hub has issued the link, and still has its shipment and its tenant. */
    public Optional<PublicShipmentView> behindLink(String token) {
        return links.shipmentOf(token)
                .flatMap(id -> inSnapshot(
                        Pool.RECIPIENTS,
                        () -> parcels.findShipments(List.of(id)).stream()
                                .findFirst()
                                .flatMap(this::publicViewOf)));
    }

    private Optional<PublicShipmentView> publicViewOf(Shipment shipment) {
        UUID parcel = shipment.parcel().id();
        Timeline timeline = timelines.of(List.of(parcel)).getOrDefault(parcel, Timeline.EMPTY);
        return catalog.tenant(shipment.tenant())
                .map(tenant -> PublicShipmentView.of(shipment, timeline, tenant, clock.instant()));
    }

    /** For operators: finds shipments of any tenant, in the order given. */
    public List<ShipmentSearch.Found> withIds(List<UUID> ids) {
        return inSnapshot(Pool.BACKGROUND, () -> load(ids));
    }

    private <T> T inSnapshot(Pool pool, Supplier<T> reads) {
        return database.inTransaction(pool, () -> {
            shipments.beginSnapshotRead();
            return reads.get();
        });
    }

    private List<ShipmentSearch.Found> load(List<UUID> ids) {
        List<Shipment> found = parcels.findShipments(ids);
        Map<UUID, Timeline> byParcel = timelines.of(
                found.stream().map(shipment -> shipment.parcel().id()).toList());
        return found.stream()
                .map(shipment -> {
                    Timeline timeline = byParcel.getOrDefault(shipment.parcel().id(), Timeline.EMPTY);
                    return new ShipmentSearch.Found(
                            shipment.tenant(),
                            shipment.version(),
                            ShipmentView.of(shipment, timeline, links.urlOf(shipment.id()), clock.instant()));
                })
                .toList();
    }
}
