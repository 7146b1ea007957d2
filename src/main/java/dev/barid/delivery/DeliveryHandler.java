package dev.barid.delivery;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.queue.CallResult;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Flow;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Pick;
import dev.barid.queue.Work;
import dev.barid.queue.WorkHandler;
import java.time.Clock;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** The work handler of deliveries, with a lane for each channel and class. */
@Component
class DeliveryHandler implements WorkHandler {
    private static final int CANDIDATES_FOR_PROBE = 100;

    private final LaneStore lanes;
    private final DeliveryStore store;
    private final PolicyFilter policy;
    private final DeliveryJobs jobs;
    private final CallResultHandler results;
    private final DeliveryTimers timers;
    private final Retries retries;
    private final AccountHealth health;
    private final Accounts accounts;
    private final CampaignCounters counters;
    private final Clock clock;

    DeliveryHandler(
            LaneStore lanes,
            DeliveryStore store,
            PolicyFilter policy,
            DeliveryJobs jobs,
            CallResultHandler results,
            DeliveryTimers timers,
            Retries retries,
            AccountHealth health,
            Accounts accounts,
            CampaignCounters counters,
            Clock clock) {
        this.lanes = lanes;
        this.store = store;
        this.policy = policy;
        this.jobs = jobs;
        this.results = results;
        this.timers = timers;
        this.retries = retries;
        this.health = health;
        this.accounts = accounts;
        this.counters = counters;
        this.clock = clock;
    }

    @Override
    public Map<Lane, List<Account>> lanes() {
        var all = new LinkedHashMap<Lane, List<Account>>();
        for (Channel channel : Channel.values()) {
            for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
                all.put(new Lane(channel.toString(), trafficClass), accounts.of(channel));
            }
        }
        return all;
    }

    @Override
    public Admitted admit(Pick pick) {
        List<Delivery> next =
                pick.probe() ? nextProbe(pick) : store.of(lanes.lockNext(pick.lane(), jobs.rowsFor(pick)));
        List<Delivery> admitted = policy.admit(next, pick.account());
        int turnedAway =
                (int) next.stream().filter(delivery -> !delivery.isReady()).count();
        return new Admitted(turnedAway, () -> jobs.of(admitted, pick));
    }

    /** Prefers one that a failure cannot lose, and then the least tried: what was refused before may be the cause. */
    private List<Delivery> nextProbe(Pick pick) {
        Account account = pick.account();
        Lane lane = pick.lane();
        Predicate<Delivery> atRisk = delivery -> retries.isAtRisk(delivery, account.name());
        Map<Flow, Integer> candidates = pick.rows(CANDIDATES_FOR_PROBE);
        boolean afterRun = candidates.keySet().stream()
                .map(flow -> new Pause.Scope(account.name(), flow.key().tenant(), lane.trafficClass()))
                .anyMatch(work -> health.pauseOfRun(work).isPresent());
        return store.of(afterRun ? lanes.lockNewest(lane, candidates) : lanes.lockNext(lane, candidates)).stream()
                .min(Comparator.<Delivery, Boolean>comparing(atRisk::test)
                        .thenComparingInt(delivery -> delivery.tries.calls()))
                .filter(delivery -> !atRisk.test(delivery) || health.tryRiskyProbe(account))
                .stream()
                .toList();
    }

    @Override
    public void record(Lane lane, List<CallResult> callResults) {
        results.record(lane.trafficClass(), callResults);
    }

    @Override
    public void onDue(Lane lane, List<Work> due) {
        timers.onDue(store.of(due));
    }

    @Override
    public void onLapsed(Lane lane, List<Work> claimed) {
        results.recordInterrupted(lane.trafficClass(), store.of(claimed));
    }

    @Override
    public void onStranded(Lane lane, Flow flow) {
        policy.reassign(() -> store.of(lanes.lockNext(lane, Map.of(flow, DeliveryJobs.MOST_ROWS))));
    }

    @Override
    public String senderOf(Account account, Lane lane, FairnessKey key) {
        // A channel's senders differ by country or by app, never by both.
        return account.senderFor(
                new RoutingAttributes(key.tenant(), lane.trafficClass(), key.variant(), null, key.variant()));
    }

    @Override
    public long upcoming(Lane lane) {
        return counters.yetToCome(lane, clock.instant());
    }
}
