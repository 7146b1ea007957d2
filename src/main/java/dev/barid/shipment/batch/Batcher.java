package dev.barid.shipment.batch;

import static java.util.Comparator.comparing;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Job;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.provider.Account;
import dev.barid.provider.tracking.Finding;
import dev.barid.provider.tracking.Item;
import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.Effort;
import dev.barid.shipment.Errand;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.ParcelLedger;
import dev.barid.shipment.ParcelStore;
import dev.barid.shipment.Passage;
import dev.barid.shipment.Pile;
import dev.barid.shipment.Trackers;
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
    private final ParcelLedger ledger;
    private final Trackers trackers;
    private final AccountHealth health;
    private final Database database;
    private final Clock clock;

    Batcher(
            BatchStore batches,
            ParcelStore parcels,
            ParcelLedger ledger,
            Trackers trackers,
            AccountHealth health,
            Database database,
            Clock clock) {
        this.batches = batches;
        this.parcels = parcels;
        this.ledger = ledger;
        this.trackers = trackers;
        this.health = health;
        this.database = database;
        this.clock = clock;
    }

    /** A batch that finds nothing left makes no call. */
    List<Job> claim(Release release, Duration lease) {
        Account account = trackers.named(release.account()).orElseThrow();
        Tracker tracker = trackers.of(account);
        return database.inTransaction(Pool.TRACKING, () -> {
            Instant now = clock.instant();
            var jobs = new ArrayList<Job>();
            for (BatchStore.Batch batch : batches.takeQueued(release)) {
                fill(release, account, batch.tenant(), now).ifPresent(load -> {
                    List<Parcel> aboard = load.parcels();
                    aboard.forEach(parcel -> new Passage(parcel, now).enter(batch.id()));
                    ledger.save(aboard);
                    List<Item> items = aboard.stream().map(Parcel::item).toList();
                    batches.addManifest(
                            release,
                            new BatchStore.Batch(
                                    batch.id(),
                                    batch.account(),
                                    batch.tenant(),
                                    items.stream().map(Item::parcel).toList()),
                            lease);
                    jobs.add(new BatchCall(
                            batch.id(), batch.tenant(), tracker, load.errand().request(), items));
                });
            }
            return jobs;
        });
    }

    /** The lane's own work comes first, and within it that of the tenant whose turn it is. Any other fills the room. */
    private Optional<Load> fill(Release release, Account account, String tenant, Instant now) {
        TrafficClass lane = release.lane().trafficClass();
        List<Pile> own = pilesOf(lane, account, tenant, release.trial(), now);
        Optional<Errand> errand = lane == TrafficClass.RECONCILE
                ? own.stream().map(Pile::errand).min(Comparator.naturalOrder())
                : Optional.of(Errand.REGISTER);
        return errand.map(chosen -> new Load(trackers.of(account), chosen))
                .map(load -> {
                    own.forEach(pile -> loadFrom(pile, load, now));
                    if (lane != TrafficClass.RECONCILE && load.room() > 0) {
                        TrafficClass other = lane == TrafficClass.LIVE ? TrafficClass.BACKFILL : TrafficClass.LIVE;
                        pilesOf(other, account, tenant, false, now).forEach(pile -> loadFrom(pile, load, now));
                    }
                    return load;
                })
                .filter(load -> !load.parcels().isEmpty());
    }

    /** What is paused does not ride along either. */
    private List<Pile> pilesOf(TrafficClass lane, Account account, String firstTenant, boolean trial, Instant now) {
        return batches.due(lane, now).stream()
                .filter(due -> due.pile().account().equals(account.name())
                        && !health.isHeld(account, due.pile().tenant(), lane, trial))
                .sorted(comparing((BatchStore.Due due) -> !due.pile().tenant().equals(firstTenant))
                        .thenComparing(BatchStore.Due::oldest))
                .map(BatchStore.Due::pile)
                .toList();
    }

    /** Suspects travel apart, as the point of their call is to learn whether the bad record is among them. */
    private void loadFrom(Pile pile, Load load, Instant now) {
        if (load.room() == 0 || pile.errand() != load.errand()) {
            return;
        }
        List<Parcel> locked = parcels.lockDue(pile, now, load.room());
        List<Parcel> due = pile.errand() == Errand.STOP ? withoutShared(locked, now) : locked;
        Optional<UUID> suspects = due.stream()
                .findFirst()
                .flatMap(Batcher::cohortOf)
                .filter(any -> load.parcels().isEmpty());
        if (suspects.isPresent()) {
            parcels.lockCohort(suspects.get(), pile, now).forEach(load::offer);
            load.close();
        } else {
            due.stream().filter(parcel -> cohortOf(parcel).isEmpty()).forEach(load::offer);
        }
    }

    /** A stop would end another's tracking too, so such a parcel counts as stopped without a call. */
    private List<Parcel> withoutShared(List<Parcel> toStop, Instant now) {
        Set<UUID> ids = parcels.sharingARecord(
                toStop.stream().map(parcel -> parcel.key().id()).toList());
        List<Parcel> shared = toStop.stream()
                .filter(parcel -> ids.contains(parcel.key().id()))
                .toList();
        shared.forEach(parcel -> new Passage(parcel, now).end(new Finding.Done(null, null, null, true), false, null));
        ledger.save(shared);
        return toStop.stream().filter(parcel -> !shared.contains(parcel)).toList();
    }

    private static Optional<UUID> cohortOf(Parcel parcel) {
        return parcel.effort().map(Effort::cohort);
    }
}
