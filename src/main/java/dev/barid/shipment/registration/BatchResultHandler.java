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
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.queue.CallResult;
import dev.barid.queue.Lane;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.CallTransitions;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.model.PendingOperation;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Ties what a call brought back to each record of its manifest. */
@Component
class BatchResultHandler {

    /** An acceptance proves nothing of a record that it does not name. */
    private static final CallOutcome.Failed NOT_IN_REPLY = Failure.NO_ANSWER.outcome("not_in_reply");

    private static final BatchReply INTERRUPTED = BatchReply.ofWholeCall(Failure.NO_ANSWER.outcome("interrupted"));

    private record FinishedCall(BatchStore.Batch batch, BatchReply reply, boolean trial) {}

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

    /** In the caller's transaction. A result whose batch was given up for lost changes nothing. */
    void record(List<CallResult> callResults) {
        Map<UUID, CallResult> byBatch = callResults.stream()
                .collect(toMap(callResult -> callResult.attempt().work(), callResult -> callResult));
        apply(batches.take(byBatch.keySet()).stream()
                .map(batch -> {
                    CallResult callResult = requireNonNull(byBatch.get(batch.id()));
                    Map<UUID, ItemResult> itemResults =
                            callResult.job() instanceof BatchCall call ? call.findings() : Map.of();
                    return new FinishedCall(
                            batch,
                            new BatchReply(callResult.outcome(), itemResults),
                            callResult.release().trial());
                })
                .toList());
    }

    /** In the caller's transaction. Their node went silent, so each may have arrived. */
    void recordLost(List<BatchStore.Batch> lost) {
        apply(lost.stream()
                .map(batch -> new FinishedCall(batch, INTERRUPTED, false))
                .toList());
    }

    private void apply(List<FinishedCall> calls) {
        Instant now = clock.instant();
        Map<UUID, Parcel> locked =
                parcels
                        .lock(calls.stream()
                                .flatMap(call -> call.batch().manifest().stream())
                                .toList())
                        .stream()
                        .collect(toMap(parcel -> parcel.key().id(), parcel -> parcel));
        for (FinishedCall call : calls) {
            apply(
                    call,
                    call.batch().manifest().stream()
                            .flatMap(id -> Stream.ofNullable(locked.get(id)))
                            .map(parcel -> new CallTransitions(parcel, now))
                            .filter(transitions ->
                                    transitions.isInBatch(call.batch().id()))
                            .toList());
        }
        unitOfWork.save(locked.values());
    }

    private void apply(FinishedCall call, List<CallTransitions> members) {
        CallOutcome whole = call.reply().outcome();
        List<UUID> halves = List.of(UUID.randomUUID(), UUID.randomUUID());
        int charged = 0;
        for (int place = 0; place < members.size(); place++) {
            CallTransitions transitions = members.get(place);
            Parcel parcel = transitions.parcel();
            PendingOperation pending = parcel.pending().orElseThrow();
            UUID half = halves.get(2 * place / members.size());
            ItemResult itemResult =
                    call.reply().results().getOrDefault(parcel.key().id(), findingOf(whole));
            if (whole instanceof CallOutcome.Refused && members.size() > 1) {
                transitions.retryInGroup(half);
            } else {
                transitions.finishCall(itemResult, call.trial(), bisectGroupAfter(whole, transitions, pending, half));
            }
            charged += pending.operation() == ParcelOperation.REGISTER
                            && itemResult instanceof ItemResult.Done done
                            && !done.unchanged()
                    ? 1
                    : 0;
            if (pending.operation().isRegistering() && !whole.equals(CallGate.WITHHELD)) {
                count(parcel, pending, transitions.now());
            }
        }
        accountStore.charge(
                call.batch().account(),
                charged,
                whole.failedAs(Failure::isIncident)
                        .filter(incident -> incident.code().equals(BatchReply.ALLOWANCE_EXHAUSTED))
                        .isPresent());
    }

    private static ItemResult findingOf(CallOutcome whole) {
        if (whole instanceof CallOutcome.Refused refused) {
            return new ItemResult.Refused(ItemRejection.REJECTED, refused.code());
        }
        return new ItemResult.Failed(whole instanceof CallOutcome.Failed failed ? failed : NOT_IN_REPLY);
    }

    /** A record that crashes or stalls the provider fails its whole batch too, and is found in the same way. */
    private static @Nullable UUID bisectGroupAfter(
            CallOutcome whole, CallTransitions transitions, PendingOperation pending, UUID half) {
        if (whole.failedAs(Failure::isProviderFault).isPresent() && transitions.isSuspect()) {
            return half;
        }
        return whole instanceof CallOutcome.Failed || pending.operation() == ParcelOperation.SETTLE
                ? pending.bisectGroup()
                : null;
    }

    private void count(Parcel parcel, PendingOperation pending, Instant now) {
        String account = parcel.key().account();
        String lane = new Lane(Tracker.WORK_KIND, parcel.trafficClass()).toString();
        Registration registration = parcel.registration();
        Database.afterCommit(() -> {
            clusterMetrics.count(new Series(Metric.PARCEL_RECORDS, account, lane, EnumNames.of(registration)), 1);
            if (registration == Registration.REGISTERED) {
                clusterMetrics.time(Metric.TIME_TO_REGISTER, account, lane, Duration.between(pending.since(), now));
            }
        });
    }
}
