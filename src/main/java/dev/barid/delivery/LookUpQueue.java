package dev.barid.delivery;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.queue.AccountOrder;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Work;
import dev.barid.queue.WorkStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** The look-ups that are due, and wait for the part of their account's rate that look-ups may have. */
@Component
public class LookUpQueue {
    private static final int DROPPED_AT_ONCE = 1_000;

    private record LookUp(@JsonProperty("delivery") UUID delivery) {}

    private final WorkStore work;
    private final LaneStore lanes;
    private final DeliveryStore deliveries;

    LookUpQueue(WorkStore work, LaneStore lanes, DeliveryStore deliveries) {
        this.work = work;
        this.lanes = lanes;
        this.deliveries = deliveries;
    }

    private static Lane laneOf(TrafficClass trafficClass) {
        return new Lane("lookup", trafficClass);
    }

    /** Each is dropped when its delivery stops waiting. Nothing is woken, as each account's own timer takes them. */
    void add(List<Delivery> due, Instant now) {
        work.addQuietly(due.stream()
                .map(delivery -> Work.of(
                                Ids.at(now),
                                laneOf(delivery.plan().header().trafficClass()),
                                "",
                                delivery.claim().orElseThrow().account(),
                                new LookUp(delivery.id()))
                        .scheduled(true, requireNonNull(delivery.receiptWait).until()))
                .toList());
    }

    /** Most urgent first. */
    public List<TrafficClass> classesWithAny(Instant now) {
        return lanes
                .poll(TrafficClass.OF_MESSAGES.stream().map(LookUpQueue::laneOf).toList(), now)
                .stream()
                .map(status -> status.lane().trafficClass())
                .sorted()
                .toList();
    }

    /** Removes up to {@code limit} of an account's look-ups, and on the way those whose deliveries no longer wait. */
    public List<Delivery> take(Account account, TrafficClass trafficClass, int limit, Instant now) {
        Lane lane = laneOf(trafficClass);
        work.remove(
                work.lockDue(lane, now, DROPPED_AT_ONCE).stream().map(Work::id).toList());
        var flow = new Flow(new FairnessKey(AccountOrder.only(account.name()), ""), Long.MIN_VALUE);
        var waiting = new ArrayList<Delivery>();
        int taken = 0;
        while (waiting.size() < limit && taken < DROPPED_AT_ONCE) {
            List<Work> next = lanes.lockNext(lane, Map.of(flow, limit - waiting.size()));
            if (next.isEmpty()) {
                break;
            }
            taken += next.size();
            work.remove(next.stream().map(Work::id).toList());
            waiting.addAll(stillWaiting(next, account));
        }
        return waiting;
    }

    private List<Delivery> stillWaiting(List<Work> lookUps, Account account) {
        return deliveries
                .read(lookUps.stream()
                        .map(row -> row.dataAs(LookUp.class).delivery())
                        .toList())
                .stream()
                .filter(delivery ->
                        delivery.receiptWait != null && delivery.plan().addressHash() != null)
                .filter(delivery -> delivery.claim().orElseThrow().account().equals(account.name()))
                .toList();
    }
}
