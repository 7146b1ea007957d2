package dev.barid.shipment.registration;

import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Work;
import dev.barid.shipment.model.BatchKind;
import dev.barid.shipment.model.ParcelWork;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;

/** One flow's parcels during one claim. Their work is locked in its turn, as batches come to need it. */
final class ReadyParcels {
    final Flow flow;
    final BatchKind kind;

    private final Queue<ParcelWork> next = new ArrayDeque<>();
    private final Set<UUID> locked = new HashSet<>();
    private final LaneStore lanes;
    private final Lane lane;
    private final int calls;
    private boolean exhausted;

    /** @param calls how many calls the flow's tenant has been given */
    ReadyParcels(LaneStore lanes, Lane lane, Flow flow, int calls) {
        this.lanes = lanes;
        this.lane = lane;
        this.flow = flow;
        this.kind = BatchKind.of(flow.key());
        this.calls = calls;
    }

    void fill(BatchBuilder batch) {
        if (!kind.equals(batch.kind)) {
            return;
        }
        batch.takeFrom(next);
        if (batch.room() > 0 && !exhausted) {
            // The rows that this claim has locked already are not yet leased, so they come again.
            int wanted = locked.size() + batch.room() * Math.max(1, calls);
            List<Work> rows = lanes.lockNext(lane, Map.of(flow, wanted));
            exhausted = rows.size() < wanted;
            for (Work row : rows) {
                if (locked.add(row.id())) {
                    next.add(ParcelWork.of(row));
                }
            }
            batch.takeFrom(next);
        }
    }
}
