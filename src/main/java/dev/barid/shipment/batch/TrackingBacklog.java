package dev.barid.shipment.batch;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.AccountOrder;
import dev.barid.dispatch.Backlog;
import dev.barid.dispatch.Flow;
import dev.barid.dispatch.Job;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.Result;
import dev.barid.dispatch.Wakeups;
import dev.barid.dispatch.capacity.Nodes;
import dev.barid.platform.Ids;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.provider.Account;
import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.Parcel;
import dev.barid.shipment.ParcelLedger;
import dev.barid.shipment.ParcelStore;
import dev.barid.shipment.Trackers;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Parcels, as dispatch sees them. What it releases is empty batches, which only say whose turn it is. Records join one
 * at its claim, so none waits in a lane where a more urgent one could not pass it.
 */
@Component
class TrackingBacklog implements Backlog {

    private static final int EXPIRED_AT_ONCE = 1_000;

    private final Trackers trackers;
    private final BatchStore batches;
    private final Batcher batcher;
    private final BatchResults results;
    private final ParcelStore parcels;
    private final ParcelLedger ledger;
    private final Wakeups wakeups;
    private final Nodes nodes;
    private final Database database;
    private final Clock clock;

    TrackingBacklog(
            Trackers trackers,
            BatchStore batches,
            Batcher batcher,
            BatchResults results,
            ParcelStore parcels,
            ParcelLedger ledger,
            Wakeups wakeups,
            Nodes nodes,
            Database database,
            Clock clock) {
        this.trackers = trackers;
        this.batches = batches;
        this.batcher = batcher;
        this.results = results;
        this.parcels = parcels;
        this.ledger = ledger;
        this.wakeups = wakeups;
        this.nodes = nodes;
        this.database = database;
        this.clock = clock;
    }

    @Override
    public Map<Lane, List<Account>> lanes() {
        var lanes = new LinkedHashMap<Lane, List<Account>>();
        if (!trackers.accounts().isEmpty()) {
            TrafficClass.OF_TRACKING.forEach(
                    trafficClass -> lanes.put(new Lane(Tracker.WORK, trafficClass), trackers.accounts()));
        }
        return lanes;
    }

    @Override
    public Set<Lane> advance(TrafficClass trafficClass) {
        var lane = new Lane(Tracker.WORK, trafficClass);
        return database.using(Pool.TRACKING, () -> {
            if (batches.needsSweeping(trafficClass, clock.instant())) {
                sweep(trafficClass);
            }
            return readyFlows(lane).isEmpty() ? Set.of() : Set.of(lane);
        });
    }

    private void sweep(TrafficClass lane) {
        database.runInTransaction(Pool.TRACKING, () -> results.recordLost(batches.takeLapsed(lane, nodes.isSteady())));
        database.runInTransaction(Pool.TRACKING, () -> {
            Instant now = clock.instant();
            List<Parcel> expired = parcels.lockExpired(lane, now, EXPIRED_AT_ONCE);
            expired.forEach(parcel -> parcel.expire(now));
            ledger.save(expired);
        });
    }

    @Override
    public List<Flow> readyFlows(Lane lane) {
        Instant now = clock.instant();
        var flows = new LinkedHashSet<Flow>();
        for (Demand demand : demandsIn(lane, now).values()) {
            if (demand.calls(now) > 0) {
                demand.piles()
                        .forEach(due -> flows.add(new Flow(
                                AccountOrder.only(due.pile().account()),
                                due.pile().tenant())));
            } else {
                wakeups.releaserAfter(lane, Duration.between(now, demand.endOfWait()));
            }
        }
        return List.copyOf(flows);
    }

    private Map<String, Demand> demandsIn(Lane lane, Instant now) {
        var demands = new HashMap<String, Demand>();
        batches.due(lane.trafficClass(), now).stream()
                .collect(groupingBy(due -> due.pile().account()))
                .forEach((name, piles) -> trackers.named(name)
                        .ifPresent(account -> demands.put(name, new Demand(piles, trackers.of(account)))));
        return demands;
    }

    @Override
    public Map<String, Integer> openReleases(Lane lane) {
        return batches.openReleases(lane.trafficClass());
    }

    @Override
    public Picked release(Release release, Map<Flow, Integer> quotas) {
        Instant now = clock.instant();
        int wanted = Optional.ofNullable(demandsIn(release.lane(), now).get(release.account()))
                        .map(demand -> demand.calls(now))
                        .orElse(0)
                - batches.queued(release.lane().trafficClass(), release.account());
        List<BatchStore.Batch> queued = quotas.entrySet().stream()
                .flatMap(quota ->
                        Collections.nCopies(quota.getValue(), quota.getKey().tenant()).stream())
                .limit(Math.max(0, wanted))
                .map(tenant -> new BatchStore.Batch(Ids.at(now), release.account(), tenant, List.of()))
                .toList();
        if (!queued.isEmpty()) {
            batches.queue(release, queued);
        }
        return new Picked(
                queued.stream().map(BatchStore.Batch::id).toList(),
                queued.size() >= wanted ? quotas.keySet() : Set.of());
    }

    @Override
    public List<Job> claim(Release release, Duration lease) {
        return batcher.claim(release, lease);
    }

    @Override
    public void handBack(Release release) {
        database.using(Pool.TRACKING, () -> batches.takeQueued(release));
    }

    @Override
    public void record(TrafficClass trafficClass, List<Result> ended) {
        database.runInTransaction(Pool.TRACKING, () -> results.record(ended));
    }

    @Override
    public Depth depth(Lane lane) {
        return batches.depth(lane.trafficClass(), clock.instant());
    }
}
