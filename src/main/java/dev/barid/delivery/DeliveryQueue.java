package dev.barid.delivery;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.catalog.Channel;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.queue.CallResult;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Job;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneMessage;
import dev.barid.queue.WorkQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** The work queue of deliveries, with a lane for each channel and class. */
@Component
class DeliveryQueue implements WorkQueue {
    private static final int REASSIGNED_AT_ONCE = 1_000;
    private static final int CANDIDATES_FOR_TRIAL = 100;
    private static final Duration BETWEEN_LOOKS_AT_ACCOUNTS = Duration.ofSeconds(5);

    private final LaneStore store;
    private final DispatchPolicyCheck policyCheck;
    private final Quotas quotas;
    private final DeliveryPlanner planner;
    private final DeliveryUnitOfWork unitOfWork;
    private final Claims claims;
    private final CallResultHandler resultHandler;
    private final Retries retries;
    private final AccountHealth health;
    private final DeadlineSweeper sweeper;
    private final Accounts accounts;
    private final Database database;
    private final CampaignCounters counters;
    private final Clock clock;
    private final ConfigurationStatus configuration;

    DeliveryQueue(
            LaneStore store,
            DispatchPolicyCheck policyCheck,
            Quotas quotas,
            DeliveryPlanner planner,
            DeliveryUnitOfWork unitOfWork,
            Claims claims,
            CallResultHandler resultHandler,
            Retries retries,
            AccountHealth health,
            DeadlineSweeper sweeper,
            Accounts accounts,
            Database database,
            CampaignCounters counters,
            Clock clock,
            ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.store = store;
        this.policyCheck = policyCheck;
        this.quotas = quotas;
        this.planner = planner;
        this.unitOfWork = unitOfWork;
        this.claims = claims;
        this.resultHandler = resultHandler;
        this.retries = retries;
        this.health = health;
        this.sweeper = sweeper;
        this.accounts = accounts;
        this.database = database;
        this.counters = counters;
        this.clock = clock;
    }

    @Override
    public Map<Lane, List<Account>> lanes() {
        var lanes = new LinkedHashMap<Lane, List<Account>>();
        for (Channel channel : Channel.values()) {
            for (TrafficClass trafficClass : TrafficClass.OF_MESSAGES) {
                lanes.put(new Lane(channel.toString(), trafficClass), accounts.of(channel));
            }
        }
        return lanes;
    }

    @Override
    public Set<Lane> advance(TrafficClass trafficClass) {
        LaneStore.Pulse pulse = database.using(trafficClass.pool(), () -> store.pulse(trafficClass, clock.instant()));
        sweeper.sweep(trafficClass, pulse);
        return pulse.readyChannels().stream()
                .map(channel -> new Lane(channel, trafficClass))
                .collect(toSet());
    }

    @Override
    public List<FairnessKey> readyKeys(Lane lane) {
        return store.readyFlows(lane);
    }

    @Override
    public Map<String, Integer> openLaneMessages(Lane lane) {
        return store.openReleases(lane);
    }

    @Override
    public Picked dispatch(LaneMessage laneMessage, Map<FairnessKey, Integer> wanted) {
        List<Delivery> next =
                laneMessage.trial() ? nextTrial(laneMessage, wanted) : store.lockNext(laneMessage.lane(), wanted);
        Map<FairnessKey, Long> found = next.stream()
                .collect(groupingBy(
                        delivery -> new FairnessKey(
                                delivery.accounts, delivery.plan().header().tenant()),
                        counting()));
        List<Delivery> admitted = FailureIsolation.filter(
                policyCheck.admit(next), delivery -> staysWith(laneMessage.account(), delivery), unitOfWork::setAside);
        Set<Delivery> going = new LinkedHashSet<>(quotas.draw(admitted));
        unitOfWork.save(
                next.stream().filter(delivery -> !going.contains(delivery)).toList());
        List<UUID> queued = going.stream().map(Delivery::id).toList();
        if (!queued.isEmpty()) {
            store.queue(laneMessage.of(queued));
        }
        return new Picked(
                queued,
                wanted.entrySet().stream()
                        .filter(quota -> found.getOrDefault(quota.getKey(), 0L) < quota.getValue())
                        .map(Map.Entry::getKey)
                        .collect(toSet()));
    }

    /** Prefers one that a failure cannot lose, and then the least tried: what was refused before may be the cause. */
    private List<Delivery> nextTrial(LaneMessage laneMessage, Map<FairnessKey, Integer> flows) {
        Predicate<Delivery> atRisk = delivery -> retries.isAtRisk(delivery, laneMessage.account());
        Lane lane = laneMessage.lane();
        Map<FairnessKey, Integer> candidates =
                flows.keySet().stream().collect(toMap(fairnessKey -> fairnessKey, fairnessKey -> CANDIDATES_FOR_TRIAL));
        boolean afterRun = flows.keySet().stream()
                .anyMatch(fairnessKey -> health.pauseOfRun(
                                new Pause.Scope(laneMessage.account(), fairnessKey.tenant(), lane.trafficClass()))
                        .isPresent());
        return (afterRun ? store.lockNewest(lane, candidates) : store.lockNext(lane, candidates))
                .stream()
                        .min(Comparator.<Delivery, Boolean>comparing(atRisk::test)
                                .thenComparingInt(delivery -> delivery.tries.calls()))
                        .filter(delivery -> !atRisk.test(delivery)
                                || accounts.named(laneMessage.account())
                                        .filter(health::tryRiskyProbe)
                                        .isPresent())
                        .stream()
                        .toList();
    }

    /** Reassigns it if the account now serves another brand, or the one that it was failing over to has gone down too. */
    private boolean staysWith(String account, Delivery delivery) {
        boolean stays = accounts.named(account)
                        .filter(known -> known.serves().matches(delivery.plan().traffic()))
                        .isPresent()
                && !delivery.accounts.tried().contains(account);
        if (!stays) {
            Instant now = clock.instant();
            delivery.reassign(planner.accountsFor(delivery.plan()), now);
            if (delivery.isReady() && delivery.accounts.tried().contains(account)) {
                // This account has asked for a wait and the others are down. They may be back before it is over.
                delivery.nextAttemptAt = now.plus(BETWEEN_LOOKS_AT_ACCOUNTS);
            }
        }
        return stays;
    }

    @Override
    public void reassign(Lane lane, FairnessKey fairnessKey) {
        if (configuration.isStale()) {
            return;
        }
        List<Delivery> stranded = store.lockNext(lane, Map.of(fairnessKey, REASSIGNED_AT_ONCE));
        FailureIsolation.each(
                stranded,
                delivery -> {
                    delivery.reassign(planner.accountsFor(delivery.plan()), clock.instant());
                    if (delivery.accounts.isEmpty()) {
                        delivery.stop(StatusReason.NO_PROVIDER);
                    }
                },
                unitOfWork::setAside);
        unitOfWork.save(stranded);
    }

    @Override
    public List<Job> claim(LaneMessage laneMessage, Duration lease) {
        Account account = accounts.named(laneMessage.account()).orElseThrow();
        return database.using(
                laneMessage.lane().trafficClass().pool(), () -> claims.claim(laneMessage, account, lease));
    }

    @Override
    public void requeue(LaneMessage laneMessage) {
        claims.handBack(laneMessage);
    }

    @Override
    public void record(TrafficClass trafficClass, List<CallResult> callResults) {
        database.runInTransaction(trafficClass.pool(), () -> resultHandler.record(trafficClass, callResults));
    }

    @Override
    public Depth depth(Lane lane) {
        return store.depth(lane);
    }

    @Override
    public long upcoming(Lane lane) {
        return counters.yetToCome(lane, clock.instant());
    }
}
