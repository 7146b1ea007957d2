package dev.barid.shipment.registration;

import static java.util.stream.Collectors.groupingBy;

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
import dev.barid.queue.Work;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.BatchKind;
import dev.barid.shipment.model.CallTransitions;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.model.ParcelWork;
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

/** Applies the result of a batch's call to each parcel in the batch. */
@Component
class BatchResultHandler {
    /** A successful reply proves nothing about a record that it leaves out. */
    private static final CallOutcome.Failed NOT_IN_REPLY = Failure.NO_ANSWER.outcome("not_in_reply");

    private static final BatchReply INTERRUPTED = BatchReply.ofWholeCall(Failure.NO_ANSWER.outcome("interrupted"));

    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final TrackingAccountStore accountStore;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;

    BatchResultHandler(
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            TrackingAccountStore accountStore,
            ClusterMetrics clusterMetrics,
            Clock clock) {
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.accountStore = accountStore;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
    }

    /** Runs in the caller's transaction. A late result changes nothing if its call was already recorded as lost. */
    void record(List<CallResult> results) {
        Map<UUID, Parcel> locked = parcels.lock(results.stream()
                .flatMap(result -> ((BatchCall) result.job()).parcels().stream())
                .toList());
        for (CallResult result : results) {
            var call = (BatchCall) result.job();
            List<Parcel> members = call.parcels().stream()
                    .flatMap(id -> Stream.ofNullable(locked.get(id)))
                    .filter(parcel -> parcel.work()
                            .map(Work::lease)
                            .filter(result.lease()::equals)
                            .isPresent())
                    .toList();
            apply(members, new BatchReply(result.outcome(), call.itemResults()), result.probe());
        }
        unitOfWork.save(locked.values());
    }

    /** In the transaction that has locked this work. Its node stopped responding, so each call may have arrived. */
    void recordLost(List<Work> lost) {
        List<Parcel> locked =
                parcels.lockUnlessBusy(lost.stream().map(ParcelWork::of).toList());
        locked.stream()
                .collect(groupingBy(parcel -> BatchKind.of(parcel.work().orElseThrow())))
                .values()
                .forEach(members -> apply(members, INTERRUPTED, false));
        unitOfWork.save(locked);
    }

    private void apply(List<Parcel> members, BatchReply reply, boolean probe) {
        if (members.isEmpty()) {
            return;
        }
        Instant now = clock.instant();
        CallOutcome outcome = reply.outcome();
        List<UUID> halves = List.of(UUID.randomUUID(), UUID.randomUUID());
        int charged = 0;
        for (int index = 0; index < members.size(); index++) {
            Parcel parcel = members.get(index);
            var transitions = new CallTransitions(parcel, now);
            PendingOperation pending = parcel.pending().orElseThrow();
            UUID half = halves.get(2 * index / members.size());
            ItemResult itemResult = reply.results().getOrDefault(parcel.id(), itemResultOf(outcome));
            if (outcome instanceof CallOutcome.Refused && members.size() > 1) {
                transitions.retryInGroup(half);
            } else {
                transitions.finishCall(itemResult, probe, bisectGroupAfter(outcome, transitions, pending, half));
            }
            boolean changed = itemResult instanceof ItemResult.Done done && !done.unchanged();
            charged += changed && pending.operation() == ParcelOperation.REGISTER ? 1 : 0;
            if (pending.operation().isRegistering() && !outcome.equals(CallGate.WITHHELD)) {
                count(parcel, pending, now);
            }
        }
        boolean exhausted = outcome instanceof CallOutcome.Failed failed
                && failed.failure().isIncident()
                && failed.code().equals(BatchReply.ALLOWANCE_EXHAUSTED);
        accountStore.charge(members.get(0).account(), charged, exhausted);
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
