package dev.barid.shipment.registration;

import static java.util.Comparator.comparing;

import dev.barid.account.Account;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.provider.spi.tracking.ItemResult;
import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.provider.spi.tracking.TrackingItem;
import dev.barid.queue.Job;
import dev.barid.queue.LaneMessage;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.BacklogKey;
import dev.barid.shipment.model.CallTransitions;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.model.PendingOperation;
import dev.barid.shipment.model.TrackingAccounts;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** With a permit in hand, fills a batch from the shared backlog and commits its manifest. */
@Component
class Batcher {

    private final BatchStore batches;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final TrackingAccounts trackingAccounts;
    private final AccountHealth health;
    private final Database database;
    private final Clock clock;

    Batcher(
            BatchStore batches,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            TrackingAccounts trackingAccounts,
            AccountHealth health,
            Database database,
            Clock clock) {
        this.batches = batches;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.trackingAccounts = trackingAccounts;
        this.health = health;
        this.database = database;
        this.clock = clock;
    }

    /** A batch that finds nothing left makes no call. */
    List<Job> claim(LaneMessage laneMessage, Duration lease) {
        Account account = trackingAccounts.named(laneMessage.account()).orElseThrow();
        Tracker tracker = trackingAccounts.trackerOf(account);
        return database.inTransaction(Pool.TRACKING, () -> {
            Instant now = clock.instant();
            var jobs = new ArrayList<Job>();
            for (BatchStore.Batch batch : batches.takeQueued(laneMessage)) {
                fill(laneMessage, account, batch.tenant(), now).ifPresent(builder -> {
                    List<Parcel> members = builder.parcels();
                    members.forEach(parcel -> new CallTransitions(parcel, now).joinBatch(batch.id()));
                    unitOfWork.save(members);
                    List<TrackingItem> items =
                            members.stream().map(Parcel::item).toList();
                    batches.addManifest(
                            laneMessage,
                            new BatchStore.Batch(
                                    batch.id(),
                                    batch.account(),
                                    batch.tenant(),
                                    items.stream().map(TrackingItem::parcel).toList()),
                            lease);
                    jobs.add(new BatchCall(
                            batch.id(),
                            batch.tenant(),
                            tracker,
                            builder.operation().request(),
                            items));
                });
            }
            return jobs;
        });
    }

    /** The lane's own work comes first, and within it that of the tenant whose turn it is. Any other fills the room. */
    private Optional<BatchBuilder> fill(LaneMessage laneMessage, Account account, String tenant, Instant now) {
        TrafficClass lane = laneMessage.lane().trafficClass();
        List<BacklogKey> own = backlogsOf(lane, account, tenant, laneMessage.trial(), now);
        Optional<ParcelOperation> errand = lane == TrafficClass.RECONCILE
                ? own.stream().map(BacklogKey::operation).min(Comparator.naturalOrder())
                : Optional.of(ParcelOperation.REGISTER);
        return errand.map(chosen -> new BatchBuilder(trackingAccounts.trackerOf(account), chosen))
                .map(builder -> {
                    own.forEach(backlog -> fillFrom(backlog, builder, now));
                    if (lane != TrafficClass.RECONCILE && builder.room() > 0) {
                        TrafficClass other = lane == TrafficClass.LIVE ? TrafficClass.BACKFILL : TrafficClass.LIVE;
                        backlogsOf(other, account, tenant, false, now)
                                .forEach(backlog -> fillFrom(backlog, builder, now));
                    }
                    return builder;
                })
                .filter(builder -> !builder.parcels().isEmpty());
    }

    /** What is paused does not ride along either. */
    private List<BacklogKey> backlogsOf(
            TrafficClass lane, Account account, String firstTenant, boolean probe, Instant now) {
        return batches.due(lane, now).stream()
                .filter(due -> due.backlog().account().equals(account.name())
                        && !health.isPaused(account, due.backlog().tenant(), lane, probe))
                .sorted(comparing(
                                (BatchStore.Due due) -> !due.backlog().tenant().equals(firstTenant))
                        .thenComparing(BatchStore.Due::oldest))
                .map(BatchStore.Due::backlog)
                .toList();
    }

    /** Suspects travel apart, as the point of their call is to learn whether the bad record is among them. */
    private void fillFrom(BacklogKey backlog, BatchBuilder builder, Instant now) {
        if (builder.room() == 0 || backlog.operation() != builder.operation()) {
            return;
        }
        List<Parcel> locked = parcels.lockDue(backlog, now, builder.room());
        List<Parcel> due = backlog.operation() == ParcelOperation.STOP ? withoutShared(locked, now) : locked;
        Optional<UUID> suspects = due.stream()
                .findFirst()
                .flatMap(Batcher::bisectGroupOf)
                .filter(any -> builder.parcels().isEmpty());
        if (suspects.isPresent()) {
            parcels.lockBisectGroup(suspects.get(), backlog, now).forEach(builder::offer);
            builder.close();
        } else {
            due.stream().filter(parcel -> bisectGroupOf(parcel).isEmpty()).forEach(builder::offer);
        }
    }

    /** A stop would end another's tracking too, so such a parcel counts as stopped without a call. */
    private List<Parcel> withoutShared(List<Parcel> toStop, Instant now) {
        Set<UUID> ids = parcels.sharingARecord(
                toStop.stream().map(parcel -> parcel.key().id()).toList());
        List<Parcel> shared = toStop.stream()
                .filter(parcel -> ids.contains(parcel.key().id()))
                .toList();
        shared.forEach(parcel ->
                new CallTransitions(parcel, now).finishCall(new ItemResult.Done(null, null, null, true), false, null));
        unitOfWork.save(shared);
        return toStop.stream().filter(parcel -> !shared.contains(parcel)).toList();
    }

    private static Optional<UUID> bisectGroupOf(Parcel parcel) {
        return parcel.pending().map(PendingOperation::bisectGroup);
    }
}
