package dev.barid.shipment.registration;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.infra.EnumNames;
import dev.barid.infra.db.Database;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Series;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.tracking.BatchReply;
import dev.barid.provider.spi.tracking.ItemRejection;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.queue.CallResult;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.CallTransitions;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.model.PendingOperation;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.registration.BatchStore.Batch;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Applies the result of a batch's call to each parcel in the batch. */
@Component
class BatchResultHandler {
    /** A successful reply proves nothing about a record that it leaves out. */
    private static final CallOutcome.Failed NOT_IN_REPLY = Failure.NO_ANSWER.outcome("not_in_reply");

    private static final BatchReply INTERRUPTED = BatchReply.ofWholeCall(Failure.NO_ANSWER.outcome("interrupted"));

    private record FinishedCall(Batch batch, BatchReply reply, boolean probe) {}

    private final BatchStore batches;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final TrackingAccountStore accountStore;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;

    BatchResultHandler(
            BatchStore batches,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            TrackingAccountStore accountStore,
            ClusterMetrics clusterMetrics,
            Clock clock) {
        this.batches = batches;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.accountStore = accountStore;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
    }

    /** Runs in the caller's transaction. A late result changes nothing if its batch was already recorded as lost. */
    void record(List<CallResult> callResults) {
        Map<UUID, CallResult> byBatch = callResults.stream()
                .collect(toMap(callResult -> callResult.job().work().get(0), callResult -> callResult));
        var calls = new ArrayList<FinishedCall>();
        for (Batch batch : batches.take(byBatch.keySet())) {
            CallResult result = requireNonNull(byBatch.get(batch.id()));
            Map<UUID, ItemResult> itemResults = result.job() instanceof BatchCall call ? call.itemResults() : Map.of();
            calls.add(new FinishedCall(batch, new BatchReply(result.outcome(), itemResults), result.probe()));
        }
        apply(calls);
    }

    /** Runs in the caller's transaction. These batches' node stopped responding, so each call may have arrived. */
    void recordLost(List<Batch> lost) {
        apply(lost.stream()
                .map(batch -> new FinishedCall(batch, INTERRUPTED, false))
                .toList());
    }

    private void apply(List<FinishedCall> calls) {
        Instant now = clock.instant();
        Map<UUID, Parcel> locked = parcels.lock(
                calls.stream().flatMap(call -> call.batch().manifest().stream()).toList());
        for (FinishedCall call : calls) {
            List<CallTransitions> members = call.batch().manifest().stream()
                    .flatMap(id -> Stream.ofNullable(locked.get(id)))
                    .map(parcel -> new CallTransitions(parcel, now))
                    .filter(transitions -> transitions.isInBatch(call.batch().id()))
                    .toList();
            apply(call, members);
        }
        unitOfWork.save(locked.values());
    }

    private void apply(FinishedCall call, List<CallTransitions> members) {
        CallOutcome outcome = call.reply().outcome();
        List<UUID> halves = List.of(UUID.randomUUID(), UUID.randomUUID());
        int charged = 0;
        for (int index = 0; index < members.size(); index++) {
            CallTransitions transitions = members.get(index);
            Parcel parcel = transitions.parcel();
            PendingOperation pending = parcel.pending().orElseThrow();
            UUID half = halves.get(2 * index / members.size());
            ItemResult itemResult = call.reply().results().getOrDefault(parcel.id(), itemResultOf(outcome));
            if (outcome instanceof CallOutcome.Refused && members.size() > 1) {
                transitions.retryInGroup(half);
            } else {
                transitions.finishCall(itemResult, call.probe(), bisectGroupAfter(outcome, transitions, pending, half));
            }
            boolean changed = itemResult instanceof ItemResult.Done done && !done.unchanged();
            charged += changed && pending.operation() == ParcelOperation.REGISTER ? 1 : 0;
            if (pending.operation().isRegistering() && !outcome.equals(CallGate.WITHHELD)) {
                count(parcel, pending, transitions.now());
            }
        }
        boolean exhausted = outcome instanceof CallOutcome.Failed failed
                && failed.failure().isIncident()
                && failed.code().equals(BatchReply.ALLOWANCE_EXHAUSTED);
        accountStore.charge(call.batch().account(), charged, exhausted);
    }

    private static ItemResult itemResultOf(CallOutcome outcome) {
        if (outcome instanceof CallOutcome.Refused refused) {
            return new ItemResult.Refused(ItemRejection.REJECTED, refused.code());
        }
        return new ItemResult.Failed(outcome instanceof CallOutcome.Failed failed ? failed : NOT_IN_REPLY);
    }

    /** A record that crashes or stalls the provider also fails its whole batch, and is found by the same halving. */
    private static @Nullable UUID bisectGroupAfter(
            CallOutcome outcome, CallTransitions transitions, PendingOperation pending, UUID half) {
        if (outcome.failedAs(Failure::isProviderFault).isPresent() && transitions.isSuspect()) {
            return half;
        }
        return outcome instanceof CallOutcome.Failed || pending.operation() == ParcelOperation.SETTLE
                ? pending.bisectGroup()
                : null;
    }

    private void count(Parcel parcel, PendingOperation pending, Instant now) {
        String account = parcel.account();
        String lane = Parcel.laneOf(parcel.trafficClass()).toString();
        Registration registration = parcel.registration();
        Database.afterCommit(() -> {
            clusterMetrics.count(new Series(Metric.PARCEL_RECORDS, account, lane, EnumNames.of(registration)), 1);
            if (registration == Registration.REGISTERED) {
                clusterMetrics.time(Metric.TIME_TO_REGISTER, account, lane, Duration.between(pending.since(), now));
            }
        });
    }
}
