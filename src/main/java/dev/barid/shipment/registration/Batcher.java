package dev.barid.shipment.registration;

import static java.util.Comparator.comparing;

import dev.barid.account.Account;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.queue.Job;
import dev.barid.queue.Pick;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.CallTransitions;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.model.PendingOperation;
import dev.barid.shipment.model.TrackingAccounts;
import dev.barid.shipment.registration.BatchStore.Batch;
import dev.barid.shipment.registration.BatchStore.DueWork;
import dev.barid.shipment.store.BacklogKey;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Once the rate limiter allows a call, fills a batch with the most urgent parcels and commits the list of them. */
@Component
class Batcher {
    private final BatchStore batches;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final TrackingAccounts trackingAccounts;
    private final AccountHealth health;
    private final Clock clock;

    Batcher(
            BatchStore batches,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            TrackingAccounts trackingAccounts,
            AccountHealth health,
            Clock clock) {
        this.batches = batches;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.trackingAccounts = trackingAccounts;
        this.health = health;
        this.clock = clock;
    }

    /** In the claim's transaction. A batch for which no parcel is left makes no call. */
    List<Job> claim(Pick pick) {
        Account account = pick.account();
        TrafficClass lane = pick.lane().trafficClass();
        Instant now = clock.instant();
        int calls =
                new CallDemand(batches.due(lane, account.name(), now), trackingAccounts.trackerOf(account)).calls(now);
        var jobs = new ArrayList<Job>();
        pick.calls().entrySet().stream()
                .flatMap(flow ->
                        Collections.nCopies(flow.getValue(), flow.getKey().key().tenant()).stream())
                .limit(calls)
                .forEach(tenant -> {
                    BatchBuilder builder = fill(pick, account, tenant, now);
                    List<Parcel> members = builder.parcels();
                    if (!members.isEmpty()) {
                        var batch = new Batch(
                                Ids.at(now),
                                account.name(),
                                tenant,
                                members.stream().map(Parcel::id).toList());
                        members.forEach(parcel -> new CallTransitions(parcel, now).joinBatch(batch.id()));
                        unitOfWork.save(members);
                        batches.add(
                                lane, batch, account.timeout().multipliedBy(2).plusSeconds(10));
                        jobs.add(builder.toCall(batch));
                    }
                });
        return jobs;
    }

    /** Fills from the lane's own class first, starting with the batch's tenant. The other class takes any room left. */
    private BatchBuilder fill(Pick pick, Account account, String tenant, Instant now) {
        TrafficClass lane = pick.lane().trafficClass();
        List<BacklogKey> own = backlogsOf(lane, account, tenant, pick.probe(), now);
        ParcelOperation operation = own.stream()
                .map(BacklogKey::operation)
                .min(Comparator.naturalOrder())
                .orElse(ParcelOperation.REGISTER);
        var builder = new BatchBuilder(trackingAccounts.trackerOf(account), operation);
        own.forEach(backlog -> fillFrom(backlog, builder, now));
        if (lane != TrafficClass.RECONCILE && builder.room() > 0) {
            TrafficClass other = lane == TrafficClass.LIVE ? TrafficClass.BACKFILL : TrafficClass.LIVE;
            backlogsOf(other, account, tenant, false, now).forEach(backlog -> fillFrom(backlog, builder, now));
        }
        return builder;
    }

    /** Leaves out paused backlogs, which must not fill spare room either. */
    private List<BacklogKey> backlogsOf(
            TrafficClass lane, Account account, String firstTenant, boolean probe, Instant now) {
        return batches.due(lane, account.name(), now).stream()
                .filter(due -> !health.isPaused(account, due.backlog().tenant(), lane, probe))
                .sorted(comparing((DueWork due) -> !due.backlog().tenant().equals(firstTenant))
                        .thenComparing(DueWork::oldest))
                .map(DueWork::backlog)
                .toList();
    }

    /** A bisect group is sent alone, as its call must show whether the bad record is in the group. */
    private void fillFrom(BacklogKey backlog, BatchBuilder builder, Instant now) {
        if (builder.room() == 0 || backlog.operation() != builder.operation()) {
            return;
        }
        List<Parcel> locked = parcels.lockDue(backlog, now, builder.room());
        List<Parcel> due = backlog.operation() == ParcelOperation.STOP ? withoutShared(locked, now) : locked;
        Optional<UUID> bisectGroup = due.stream()
                .findFirst()
                .flatMap(Batcher::bisectGroupOf)
                .filter(any -> builder.parcels().isEmpty());
        if (bisectGroup.isPresent()) {
            parcels.lockBisectGroup(bisectGroup.get(), backlog, now).forEach(builder::offer);
            builder.close();
        } else {
            due.stream().filter(parcel -> bisectGroupOf(parcel).isEmpty()).forEach(builder::offer);
        }
    }

    /** Stopping a shared record would end another parcel's tracking, so such a parcel is stopped without a call. */
    private List<Parcel> withoutShared(List<Parcel> toStop, Instant now) {
        Set<UUID> sharing =
                parcels.sharingARecord(toStop.stream().map(Parcel::id).toList());
        List<Parcel> shared =
                toStop.stream().filter(parcel -> sharing.contains(parcel.id())).toList();
        var alreadyStopped = new ItemResult.Done(null, null, null, true);
        shared.forEach(parcel -> new CallTransitions(parcel, now).finishCall(alreadyStopped, false, null));
        unitOfWork.save(shared);
        return toStop.stream().filter(parcel -> !shared.contains(parcel)).toList();
    }

    private static Optional<UUID> bisectGroupOf(Parcel parcel) {
        return parcel.pending().map(PendingOperation::bisectGroup);
    }
}
