package dev.barid.shipment.registration;

import dev.barid.account.Account;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.CallResult;
import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Pick;
import dev.barid.queue.Work;
import dev.barid.queue.WorkHandler;
import dev.barid.queue.WorkStore;
import dev.barid.shipment.ParcelUnitOfWork;
import dev.barid.shipment.model.BatchKind;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.ParcelWork;
import dev.barid.shipment.model.TrackingAccounts;
import dev.barid.shipment.store.ParcelStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The handler of the tracking lanes, whose work is each parcel's next call. */
@Component
class TrackingHandler implements WorkHandler {
    private static final int STRANDED_AT_ONCE = 1_000;
    private static final Duration SHORTEST_WAIT_FOR_AN_ACCOUNT = Duration.ofSeconds(10);

    private final TrackingAccounts trackingAccounts;
    private final BatchFiller filler;
    private final BatchClaims claims;
    private final BatchResultHandler results;
    private final ParcelStore parcels;
    private final ParcelUnitOfWork unitOfWork;
    private final WorkStore queue;
    private final LaneStore lanes;
    private final ConfigurationStatus configuration;
    private final Database database;
    private final Clock clock;

    TrackingHandler(
            TrackingAccounts trackingAccounts,
            BatchFiller filler,
            BatchClaims claims,
            BatchResultHandler results,
            ParcelStore parcels,
            ParcelUnitOfWork unitOfWork,
            WorkStore queue,
            LaneStore lanes,
            ConfigurationStatus configuration,
            Database database,
            Clock clock) {
        this.trackingAccounts = trackingAccounts;
        this.filler = filler;
        this.claims = claims;
        this.results = results;
        this.parcels = parcels;
        this.unitOfWork = unitOfWork;
        this.queue = queue;
        this.lanes = lanes;
        this.configuration = configuration;
        this.database = database;
        this.clock = clock;
    }

    @Override
    public Map<Lane, List<Account>> lanes() {
        var served = new LinkedHashMap<Lane, List<Account>>();
        if (!trackingAccounts.accounts().isEmpty()) {
            TrafficClass.OF_TRACKING.forEach(
                    trafficClass -> served.put(Parcel.laneOf(trafficClass), trackingAccounts.accounts()));
        }
        return served;
    }

    @Override
    public List<Flow> worthACall(Lane lane, List<Flow> ready) {
        var waits = new HashMap<BatchKind, Boolean>();
        return ready.stream()
                .filter(flow ->
                        !waits.computeIfAbsent(BatchKind.of(flow.key()), kind -> filler.waitsToFill(lane, kind)))
                .toList();
    }

    @Override
    public Admitted admit(Pick pick) {
        return claims.admit(trackingAccounts.trackerOf(pick.account()), filler.fill(pick));
    }

    @Override
    public void record(Lane lane, List<CallResult> callResults) {
        database.runInTransaction(Pool.TRACKING, () -> results.record(callResults));
    }

    @Override
    public void onDue(Lane lane, List<Work> due) {
        Instant now = clock.instant();
        var tooOld = new ArrayList<ParcelWork>();
        var others = new ArrayList<Work>();
        for (Work row : due) {
            if (row.lease() == null && ParcelWork.hasExpired(row, now)) {
                tooOld.add(ParcelWork.of(row));
            } else {
                others.add(ParcelWork.scheduled(row, row.lease(), now));
            }
        }
        queue.save(others);
        List<Parcel> expired = parcels.lockUnlessBusy(tooOld);
        expired.forEach(parcel -> parcel.expire(now));
        unitOfWork.save(expired);
    }

    @Override
    public void onLapsed(Lane lane, List<Work> claimed) {
        results.recordLost(claimed);
    }

    /** There is no failover, but the account may come back. Each wait for it is a tenth of the time waited so far. */
    @Override
    public void onStranded(Lane lane, Flow flow) {
        if (!configuration.isStale()) {
            Instant now = clock.instant();
            queue.save(lanes.lockNext(lane, Map.of(flow, STRANDED_AT_ONCE)).stream()
                    .map(row -> {
                        Duration wait = Duration.between(ParcelWork.of(row).dueAt(), now)
                                .dividedBy(10);
                        return ParcelWork.waitingUntil(
                                row, now.plus(Collections.max(List.of(wait, SHORTEST_WAIT_FOR_AN_ACCOUNT))));
                    })
                    .toList());
        }
    }
}
