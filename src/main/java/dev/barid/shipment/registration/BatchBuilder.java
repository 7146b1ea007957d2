package dev.barid.shipment.registration;

import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.shipment.model.BatchKind;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.model.ParcelWork;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** One batch as it is filled, up to the provider's limits on records and bytes. */
final class BatchBuilder {
    /** Allows for the next poll and the trip through the lane, so that a lone record is sent by the end of its wait. */
    private static final Duration HEAD_START = Duration.ofMillis(400);

    final BatchKind kind;

    /** The tenant whose turn the call takes. */
    final String tenant;

    final List<ParcelWork> members = new ArrayList<>();

    private final Tracker tracker;
    private int bytes;
    private boolean full;

    BatchBuilder(Tracker tracker, BatchKind kind, String tenant) {
        this.tracker = tracker;
        this.kind = kind;
        this.tenant = tenant;
    }

    int room() {
        int most = kind.operation() == ParcelOperation.REGISTER
                ? tracker.rules().maxRecords()
                : Math.max(1, tracker.maxRecords(kind.operation().request()));
        return full ? 0 : most - members.size();
    }

    /** Moves parcels from the front of the queue into the batch, while they fit. */
    void takeFrom(Queue<ParcelWork> next) {
        while (room() > 0 && !next.isEmpty()) {
            bytes += next.element().bytes();
            full = !members.isEmpty() && bytes > tracker.rules().maxBytes();
            if (!full) {
                members.add(next.remove());
            }
        }
    }

    /** Whether the batch has room, and none of its parcels has waited for as long as a batch may. */
    boolean waitsToFill(Instant now) {
        Instant overdue = now.plus(HEAD_START).minus(tracker.rules().maxWait());
        return kind.waitsToFill()
                && room() > 0
                && members.stream().allMatch(member -> member.dueAt().isAfter(overdue));
    }
}
