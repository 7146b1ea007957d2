package dev.barid.shipment.registration;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import dev.barid.account.Account;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.TrafficClass;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Pick;
import dev.barid.shipment.model.BatchKind;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.TrackingAccounts;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Fills each batch with the most urgent parcels once its call has a permit, so that any waiting parcel can be overtaken. */
@Component
class BatchFiller {
    /** Bounds the parcels that one claim loads. */
    private static final int MOST_RECORDS = 1_000;

    private final LaneStore lanes;
    private final TrackingAccounts trackingAccounts;
    private final TrackingAccountStore accountStore;
    private final AccountHealth health;
    private final Clock clock;

    BatchFiller(
            LaneStore lanes,
            TrackingAccounts trackingAccounts,
            TrackingAccountStore accountStore,
            AccountHealth health,
            Clock clock) {
        this.lanes = lanes;
        this.trackingAccounts = trackingAccounts;
        this.accountStore = accountStore;
        this.health = health;
        this.clock = clock;
    }

    /** Whether all the lane's parcels of this kind make less than a batch, and may wait for more. It locks nothing. */
    boolean waitsToFill(Lane lane, BatchKind kind) {
        Account account = trackingAccounts.named(kind.account()).orElse(null);
        if (account == null || !kind.waitsToFill()) {
            return false;
        }
        var batch = new BatchBuilder(trackingAccounts.trackerOf(account), kind, "");
        batch.takeFrom(
                new ArrayDeque<>(accountStore.readyToRegister(account.name(), lane.trafficClass(), batch.room())));
        return batch.waitsToFill(clock.instant());
    }

    /** In the claim's transaction, which then holds the work of every parcel in these batches. */
    List<BatchBuilder> fill(Pick pick) {
        Map<String, Integer> calls = pick.calls().entrySet().stream()
                .collect(toMap(flow -> flow.getKey().key().tenant(), Map.Entry::getValue, Integer::sum));
        List<ReadyParcels> own = readyIn(pick.lane(), pick.account(), pick.probe(), calls);
        List<ReadyParcels> other = switch (pick.lane().trafficClass()) {
            case LIVE -> readyIn(Parcel.laneOf(TrafficClass.BACKFILL), pick.account(), false, Map.of());
            case BACKFILL -> readyIn(Parcel.laneOf(TrafficClass.LIVE), pick.account(), false, Map.of());
            default -> List.of();
        };
        var batches = new ArrayList<BatchBuilder>();
        int records = 0;
        for (Map.Entry<String, Integer> share : calls.entrySet()) {
            for (int call = 0; call < share.getValue(); call++) {
                BatchBuilder batch = records < MOST_RECORDS ? nextBatch(pick, share.getKey(), own, other) : null;
                if (batch == null) {
                    return batches;
                }
                batches.add(batch);
                records += batch.members.size();
            }
        }
        return batches;
    }

    /** Leaves out paused flows, which must not fill spare room either. */
    private List<ReadyParcels> readyIn(Lane lane, Account account, boolean probe, Map<String, Integer> calls) {
        return lanes.flows(lane).stream()
                .filter(flow -> !health.isPaused(account, flow.key().tenant(), lane.trafficClass(), probe))
                .map(flow -> new ReadyParcels(
                        lanes, lane, flow, calls.getOrDefault(flow.key().tenant(), 0)))
                .filter(ready -> ready.kind.account().equals(account.name()))
                .toList();
    }

    /** Fills from the lane's own class first. The other class takes any room left. Null if no batch may leave. */
    private @Nullable BatchBuilder nextBatch(
            Pick pick, String tenant, List<ReadyParcels> own, List<ReadyParcels> other) {
        List<ReadyParcels> first = byUrgency(own, tenant);
        for (BatchKind kind : first.stream().map(ready -> ready.kind).distinct().toList()) {
            var batch = new BatchBuilder(trackingAccounts.trackerOf(pick.account()), kind, tenant);
            first.forEach(ready -> ready.fill(batch));
            if (!batch.members.isEmpty() && (pick.probe() || !batch.waitsToFill(clock.instant()))) {
                byUrgency(other, tenant).forEach(ready -> ready.fill(batch));
                return batch;
            }
        }
        return null;
    }

    /** By operation, and then the tenant whose turn it is. A halved batch goes before new parcels. */
    private static List<ReadyParcels> byUrgency(List<ReadyParcels> flows, String tenant) {
        return flows.stream()
                .sorted(comparing((ReadyParcels ready) -> ready.kind.operation())
                        .thenComparing(ready -> !ready.flow.key().tenant().equals(tenant))
                        .thenComparing(ready -> ready.kind.bisectGroup() == null)
                        .thenComparingLong(ready -> ready.flow.head()))
                .toList();
    }
}
