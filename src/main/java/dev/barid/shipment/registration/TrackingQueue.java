package dev.barid.shipment.registration;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.CallResult;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneDepth;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Pick;
import dev.barid.queue.Wakeups;
import dev.barid.queue.Work;
import dev.barid.queue.WorkHandler;
import dev.barid.ratelimit.NodeHeartbeats;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.TrackingAccounts;
import dev.barid.shipment.registration.BatchStore.DueWork;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * The work queue of parcel calls. A lane message names a tenant and holds no parcels. When the rate limiter allows a
 * call, {@link Batcher} picks the most urgent ones, so no parcel waits in a lane where it could not be overtaken.
 */
@Component
class TrackingQueue implements WorkHandler {
    private static final int EXPIRY_BATCH_SIZE = 1_000;

    private final TrackingAccounts trackingAccounts;
    private final BatchStore batches;
    private final Batcher batcher;
    private final BatchResultHandler results;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final Wakeups wakeups;
    private final NodeHeartbeats heartbeats;
    private final Database database;
    private final Clock clock;

    TrackingQueue(
            TrackingAccounts trackingAccounts,
            BatchStore batches,
            Batcher batcher,
            BatchResultHandler results,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            Wakeups wakeups,
            NodeHeartbeats heartbeats,
            Database database,
            Clock clock) {
        this.trackingAccounts = trackingAccounts;
        this.batches = batches;
        this.batcher = batcher;
        this.results = results;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.wakeups = wakeups;
        this.heartbeats = heartbeats;
        this.database = database;
        this.clock = clock;
    }

    @Override
    public Map<Lane, List<Account>> lanes() {
        var lanes = new LinkedHashMap<Lane, List<Account>>();
        if (!trackingAccounts.accounts().isEmpty()) {
            TrafficClass.OF_TRACKING.forEach(
                    trafficClass -> lanes.put(Parcel.laneOf(trafficClass), trackingAccounts.accounts()));
        }
        return lanes;
    }

    @Override
    public boolean pollOwnRows(Lane lane) {
        TrafficClass trafficClass = lane.trafficClass();
        return database.using(Pool.TRACKING, () -> {
            if (batches.needsSweeping(trafficClass, clock.instant())) {
                sweep(trafficClass);
            }
            return !readyKeys(lane).isEmpty();
        });
    }

    private void sweep(TrafficClass lane) {
        database.runInTransaction(
                Pool.TRACKING, () -> results.recordLost(batches.takeExpired(lane, heartbeats.isSteady())));
        database.runInTransaction(Pool.TRACKING, () -> {
            Instant now = clock.instant();
            List<Parcel> expired = parcels.lockExpired(lane, now, EXPIRY_BATCH_SIZE);
            expired.forEach(parcel -> parcel.expire(now));
            unitOfWork.save(expired);
        });
    }

    @Override
    public List<Flow> flows(Lane lane, LaneStore store) {
        return readyKeys(lane).stream().map(key -> new Flow(key, 0)).toList();
    }

    private List<FairnessKey> readyKeys(Lane lane) {
        Instant now = clock.instant();
        var keys = new LinkedHashSet<FairnessKey>();
        Map<String, List<DueWork>> dueByAccount = batches.due(lane.trafficClass(), now);
        for (Account account : trackingAccounts.accounts()) {
            List<DueWork> backlogs = dueByAccount.getOrDefault(account.name(), List.of());
            var demand = new CallDemand(backlogs, trackingAccounts.trackerOf(account));
            if (demand.calls(now) > 0) {
                AccountOrder accounts = AccountOrder.only(account.name());
                backlogs.forEach(
                        due -> keys.add(new FairnessKey(accounts, due.backlog().tenant())));
            } else if (!backlogs.isEmpty()) {
                wakeups.wakeAfter(lane, Duration.between(now, demand.endOfWait()));
            }
        }
        return List.copyOf(keys);
    }

    @Override
    public Admitted admit(Pick pick) {
        return new Admitted(0, () -> batcher.claim(pick));
    }

    @Override
    public void onDue(Lane lane, List<Work> due) {}

    @Override
    public void onLapsed(Lane lane, List<Work> claimed) {}

    @Override
    public void onStranded(Lane lane, Flow flow) {}

    @Override
    public void record(Lane lane, List<CallResult> callResults) {
        database.runInTransaction(Pool.TRACKING, () -> results.record(callResults));
    }

    @Override
    public LaneDepth depth(Lane lane, LaneStore store) {
        return batches.depth(lane.trafficClass(), clock.instant());
    }
}
