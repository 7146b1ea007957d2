package dev.barid.shipment.registration;

import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.queue.Job;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelOperation;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** The provider call for one batch. The queue sees only the overall outcome, so each record's result is kept here. */
final class BatchCall implements Job {
    private final Tracker tracker;
    private final ParcelOperation operation;
    private final String tenant;
    private final List<UUID> parcels;
    private final List<UUID> work;
    private final List<TrackingItem> items;
    private volatile Map<UUID, ItemResult> itemResults = Map.of();

    BatchCall(Tracker tracker, ParcelOperation operation, String tenant, Collection<Parcel> members) {
        this.tracker = tracker;
        this.operation = operation;
        this.tenant = tenant;
        this.parcels = members.stream().map(Parcel::id).toList();
        this.work =
                members.stream().map(parcel -> parcel.work().orElseThrow().id()).toList();
        this.items = members.stream().map(Parcel::item).toList();
    }

    @Override
    public List<UUID> work() {
        return work;
    }

    @Override
    public String tenant() {
        return tenant;
    }

    @Override
    public CompletableFuture<CallOutcome> call(CallGate gate, Executor workers) {
        return CompletableFuture.supplyAsync(() -> tracker.call(operation.request(), items, gate), workers)
                .thenApply(reply -> {
                    itemResults = reply.results();
                    return reply.outcome();
                });
    }

    List<UUID> parcels() {
        return parcels;
    }

    Map<UUID, ItemResult> itemResults() {
        return itemResults;
    }
}
