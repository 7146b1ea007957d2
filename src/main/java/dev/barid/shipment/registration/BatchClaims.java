package dev.barid.shipment.registration;

import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.queue.Job;
import dev.barid.queue.WorkHandler;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.CallTransitions;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Turns filled batches into calls, in the claim's transaction. A parcel that is left out stays ready. */
@Component
class BatchClaims {
    private static final ItemResult ALREADY_STOPPED = new ItemResult.Done(null, null, null, true);

    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final Clock clock;

    BatchClaims(ParcelStore parcels, ParcelUnitOfWork unitOfWork, Clock clock) {
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.clock = clock;
    }

    WorkHandler.Admitted admit(Tracker tracker, List<BatchBuilder> batches) {
        var locked = new HashMap<UUID, Parcel>();
        parcels.lockUnlessBusy(batches.stream()
                        .flatMap(batch -> batch.members.stream())
                        .toList())
                .forEach(parcel -> locked.put(parcel.id(), parcel));
        int stopped = stopShared(locked);
        return new WorkHandler.Admitted(stopped, () -> callsOf(tracker, batches, locked));
    }

    /** Stopping a shared record would end another parcel's tracking, so such a parcel is stopped without a call. */
    private int stopShared(Map<UUID, Parcel> locked) {
        List<UUID> toStop = locked.values().stream()
                .filter(parcel -> parcel.pending().orElseThrow().operation() == ParcelOperation.STOP)
                .map(Parcel::id)
                .toList();
        if (toStop.isEmpty()) {
            return 0;
        }
        List<Parcel> shared =
                parcels.sharingARecord(toStop).stream().map(locked::remove).toList();
        shared.forEach(parcel -> new CallTransitions(parcel, clock.instant()).finishCall(ALREADY_STOPPED, false, null));
        unitOfWork.save(shared);
        return shared.size();
    }

    private List<Job> callsOf(Tracker tracker, List<BatchBuilder> batches, Map<UUID, Parcel> locked) {
        var calls = new ArrayList<Job>();
        var sent = new ArrayList<Parcel>();
        for (BatchBuilder batch : batches) {
            // Results are matched by number, so a second parcel with the same number waits for another batch.
            var byNumber = new LinkedHashMap<String, Parcel>();
            batch.members.stream()
                    .flatMap(member -> Stream.ofNullable(locked.get(member.parcel())))
                    .forEach(parcel -> byNumber.putIfAbsent(parcel.number(), parcel));
            if (!byNumber.isEmpty()) {
                calls.add(new BatchCall(tracker, batch.kind.operation(), batch.tenant, byNumber.values()));
                sent.addAll(byNumber.values());
            }
        }
        sent.forEach(parcel -> new CallTransitions(parcel, clock.instant()).joinBatch());
        unitOfWork.save(sent);
        return calls;
    }
}
