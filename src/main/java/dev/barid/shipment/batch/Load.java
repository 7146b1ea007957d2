package dev.barid.shipment.batch;

import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.Errand;
import dev.barid.shipment.Parcel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A batch that is being filled. */
final class Load {

    private final Map<String, Parcel> byNumber = new LinkedHashMap<>();
    private final Tracker tracker;
    private final Errand errand;
    private int bytes;
    private boolean full;

    Load(Tracker tracker, Errand errand) {
        this.tracker = tracker;
        this.errand = errand;
    }

    int room() {
        return full ? 0 : Demand.recordsPerCall(tracker, errand) - byNumber.size();
    }

    /** Results are matched by number, so a namesake waits for the next batch. */
    void offer(Parcel parcel) {
        int more = errand == Errand.REGISTER ? tracker.bytesOf(parcel.item()) : 0;
        full |= !byNumber.isEmpty() && bytes + more > tracker.rules().mostBytes();
        if (room() > 0 && byNumber.putIfAbsent(parcel.key().number(), parcel) == null) {
            bytes += more;
        }
    }

    void close() {
        full = true;
    }

    Errand errand() {
        return errand;
    }

    List<Parcel> parcels() {
        return List.copyOf(byNumber.values());
    }
}
