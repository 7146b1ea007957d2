package dev.barid.notification.delivery;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Backlog;
import dev.barid.dispatch.Flow;
import dev.barid.dispatch.Isolation;
import dev.barid.dispatch.Job;
import dev.barid.dispatch.Lane;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.Result;
import dev.barid.dispatch.health.AccountHealth;
import dev.barid.dispatch.health.Hold;
import dev.barid.platform.database.Database;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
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

/** Deliveries, as dispatch sees them: a lane for each channel and class. */
@Component
class DeliveryBacklog implements Backlog {
    private static final int REASSIGNED_AT_ONCE = 1_000;
    private static final int CANDIDATES_FOR_TRIAL = 100;
    private static final Duration BETWEEN_LOOKS_AT_ACCOUNTS = Duration.ofSeconds(5);

    private final LaneStore store;
    private final Admission admission;
    private final Quotas quotas;
    private final Planner planner;
    private final Ledger ledger;
    private final Claims claims;
    private final Outcomes outcomes;
    private final Retries retries;
    private final AccountHealth health;
    private final Sweeper sweeper;
    private final Accounts accounts;
    private final Database database;
    private final Tallies tallies;
    private final Clock clock;
    private final ConfigurationStatus configuration;

    DeliveryBacklog(
            LaneStore store,
            Admission admission,
            Quotas quotas,
            Planner planner,
            Ledger ledger,
            Claims claims,
            Outcomes outcomes,
            Retries retries,
            AccountHealth health,
            Sweeper sweeper,
            Accounts accounts,
            Database database,
            Tallies tallies,
            Clock clock,
            ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.store = store;
        this.admission = admission;
        this.quotas = quotas;
        this.planner = planner;
        this.ledger = ledger;
        this.claims = claims;
        this.outcomes = outcomes;
        this.retries = retries;
        this.health = health;
        this.sweeper = sweeper;
        this.accounts = accounts;
        this.database = database;
        this.tallies = tallies;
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
    public List<Flow> readyFlows(Lane lane) {
        return store.readyFlows(lane);
    }

    @Override
    public Map<String, Integer> openReleases(Lane lane) {
        return store.openReleases(lane);
    }

    @Override
    public Picked release(Release release, Map<Flow, Integer> wanted) {
        List<Delivery> next = release.trial() ? nextTrial(release, wanted) : store.lockNext(release.lane(), wanted);
        Map<Flow, Long> found = next.stream()
                .collect(groupingBy(
                        delivery -> new Flow(
                                delivery.accounts, delivery.plan().origin().tenant()),
                        counting()));
        List<Delivery> admitted = Isolation.keep(
                admission.admit(next), delivery -> staysWith(release.account(), delivery), ledger::setAside);
        Set<Delivery> going = new LinkedHashSet<>(quotas.draw(admitted));
        ledger.save(next.stream().filter(delivery -> !going.contains(delivery)).toList());
        List<UUID> queued = going.stream().map(Delivery::id).toList();
        if (!queued.isEmpty()) {
            store.queue(release.of(queued));
        }
        return new Picked(
                queued,
                wanted.entrySet().stream()
                        .filter(quota -> found.getOrDefault(quota.getKey(), 0L) < quota.getValue())
                        .map(Map.Entry::getKey)
                        .collect(toSet()));
    }

    /** Prefers one that a failure cannot lose, and then the least tried: what was refused before may be the cause. */
    private List<Delivery> nextTrial(Release release, Map<Flow, Integer> flows) {
        Predicate<Delivery> atRisk = delivery -> retries.isAtRisk(delivery, release.account());
        Lane lane = release.lane();
        Map<Flow, Integer> candidates =
                flows.keySet().stream().collect(toMap(flow -> flow, flow -> CANDIDATES_FOR_TRIAL));
        boolean afterRun = flows.keySet().stream()
                .anyMatch(
                        flow -> health.pauseOfRun(new Hold.Reach(release.account(), flow.tenant(), lane.trafficClass()))
                                .isPresent());
        return (afterRun ? store.lockNewest(lane, candidates) : store.lockNext(lane, candidates))
                .stream()
                        .min(Comparator.<Delivery, Boolean>comparing(atRisk::test)
                                .thenComparingInt(delivery -> delivery.tries.calls()))
                        .filter(delivery -> !atRisk.test(delivery)
                                || accounts.named(release.account())
                                        .filter(health::takeTrialAtRisk)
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
    public void reassign(Lane lane, Flow flow) {
        if (configuration.isStale()) {
            return;
        }
        List<Delivery> stranded = store.lockNext(lane, Map.of(flow, REASSIGNED_AT_ONCE));
        Isolation.each(
                stranded,
                delivery -> {
                    delivery.reassign(planner.accountsFor(delivery.plan()), clock.instant());
                    if (delivery.accounts.isEmpty()) {
                        delivery.stop(StatusReason.NO_PROVIDER);
                    }
                },
                ledger::setAside);
        ledger.save(stranded);
    }

    @Override
    public List<Job> claim(Release release, Duration lease) {
        Account account = accounts.named(release.account()).orElseThrow();
        return database.using(release.lane().trafficClass().pool(), () -> claims.claim(release, account, lease));
    }

    @Override
    public void handBack(Release release) {
        claims.handBack(release);
    }

    @Override
    public void record(TrafficClass trafficClass, List<Result> results) {
        database.runInTransaction(trafficClass.pool(), () -> outcomes.record(trafficClass, results));
    }

    @Override
    public Depth depth(Lane lane) {
        return store.depth(lane);
    }

    @Override
    public long upcoming(Lane lane) {
        return tallies.yetToCome(lane, clock.instant());
    }
}
