package dev.barid.shipment.registration;

import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelOperation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Fills one batch with parcels, up to the provider's limits on records and bytes. */
final class BatchBuilder {
    private final Map<String, Parcel> byNumber = new LinkedHashMap<>();
    private final Tracker tracker;
    private final ParcelOperation operation;
    private int bytes;
    private boolean full;

    BatchBuilder(Tracker tracker, ParcelOperation operation) {
        this.tracker = tracker;
        this.operation = operation;
    }

    int room() {
        return full ? 0 : CallDemand.recordsPerCall(tracker, operation) - byNumber.size();
    }

    /** Results are matched by number, so a second parcel with the same number waits for the next batch. */
    void offer(Parcel parcel) {
        int more = operation == ParcelOperation.REGISTER ? tracker.bytesOf(parcel.item()) : 0;
        full |= !byNumber.isEmpty() && bytes + more > tracker.rules().maxBytes();
        if (room() > 0 && byNumber.putIfAbsent(parcel.number(), parcel) == null) {
            bytes += more;
        }
    }

    void close() {
        full = true;
    }

    ParcelOperation operation() {
        return operation;
    }

    BatchCall toCall(BatchStore.Batch batch) {
        List<TrackingItem> items = byNumber.values().stream().map(Parcel::item).toList();
        return new BatchCall(batch, items.size(), gate -> tracker.call(operation.request(), items, gate));
    }

    List<Parcel> parcels() {
        return List.copyOf(byNumber.values());
    }
}
