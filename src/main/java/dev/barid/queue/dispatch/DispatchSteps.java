package dev.barid.queue.dispatch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.account.Account;
import dev.barid.account.RateLimiters;
import dev.barid.account.health.AccountHealth;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.queue.BackPressure;
import dev.barid.queue.FairnessKey;
import dev.barid.queue.Flow;
import dev.barid.queue.Job;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneLag;
import dev.barid.queue.LaneRun;
import dev.barid.queue.Lease;
import dev.barid.queue.LeaseStore;
import dev.barid.queue.Pick;
import dev.barid.queue.Wakeups;
import dev.barid.queue.WorkHandler;
import dev.barid.queue.WorkHandlers;
import dev.barid.queue.call.ClaimedCalls;
import dev.barid.queue.call.ProviderCalls;
import dev.barid.ratelimit.Permit;
import dev.barid.ratelimit.RateLimiter;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Work is claimed only when it can leave within a moment, so consent is fresh and a crash leaves little in doubt. */
@Component
public class DispatchSteps {
    private static final int MOST_CALLS = 1_000;

    /** For the waits around a call and the commit of its result. */
    private static final Duration LEASE_BEYOND_CALL = Duration.ofSeconds(10);

    private final Map<List<?>, FairShare> fairShares = new ConcurrentHashMap<>();
    private final Map<Lane, Runnable> wakers = new ConcurrentHashMap<>();
    private final WorkHandlers handlers;
    private final LeaseStore leases;
    private final RateLimiters rateLimiters;
    private final AccountHealth health;
    private final ProviderCalls calls;
    private final Catalog catalog;
    private final Wakeups wakeups;
    private final LaneLag lag;
    private final Clock clock;
    private final BackPressure backPressure;

    DispatchSteps(
            WorkHandlers handlers,
            LeaseStore leases,
            RateLimiters rateLimiters,
            AccountHealth health,
            ProviderCalls calls,
            Catalog catalog,
            Wakeups wakeups,
            LaneLag lag,
            Clock clock,
            BackPressure backPressure) {
        this.backPressure = backPressure;
        this.handlers = handlers;
        this.leases = leases;
        this.rateLimiters = rateLimiters;
        this.health = health;
        this.calls = calls;
        this.catalog = catalog;
        this.wakeups = wakeups;
        this.lag = lag;
        this.clock = clock;
    }

    /** Takes the permits that the account has free. False if it has none, or none of its senders has room. */
    public boolean throttle(Dispatch batch) {
        Account account = batch.account;
        int most = Math.min(
                batch.probe ? 1 : backPressure.allow(batch.lane(), MOST_CALLS), health.mostCallsAtOnce(account));
        if (most > 0
                && calls.hasMemoryFor(batch.lane(), account)
                && batch.flows.stream().anyMatch(flow -> roomOf(batch, senderOf(batch, flow)) > 0)) {
            batch.permits = limiterOf(batch).reserve(batch.trafficClass(), most, wakerOf(batch));
        }
        if (batch.permits.isEmpty()) {
            if (limiterOf(batch).isShortOfSlots()) {
                batch.run.finishedBatch(LaneRun.Left.SHORT_OF_SLOTS);
                lag.shortOfSlots(batch.lane());
            } else {
                heldBack(batch);
            }
            return false;
        }
        return !batch.probe || health.tryProbe(account, batch.flows.get(0).key().tenant(), batch.trafficClass());
    }

    /** Shares the permits between tenants by weight, and likewise the room of a sender that cannot take them all. */
    public void pickFairly(Dispatch batch) {
        var bySender = new HashMap<Optional<String>, List<Flow>>();
        batch.flows.forEach(flow -> bySender.computeIfAbsent(senderOf(batch, flow), any -> new ArrayList<>())
                .add(flow));
        var rooms = new HashMap<Optional<String>, Integer>();
        var open = new ArrayList<Flow>();
        bySender.forEach((sender, flows) -> {
            int room = roomOf(batch, sender);
            if (room > 0) {
                rooms.put(sender, room);
                open.addAll(flows);
            } else {
                heldBack(batch);
            }
        });
        Map<Flow, Integer> picked = divide(batch, "", batch.permits.size(), open);
        rooms.forEach((sender, room) -> {
            List<Flow> flows = requireNonNull(bySender.get(sender));
            if (flows.stream().mapToInt(flow -> picked.getOrDefault(flow, 0)).sum() > room) {
                flows.forEach(picked::remove);
                picked.putAll(divide(batch, sender.orElseThrow(), room, flows));
            }
        });
        batch.pick = new Pick(batch.lane(), batch.account, batch.probe, picked);
    }

    private Map<Flow, Integer> divide(Dispatch batch, String sender, int places, List<Flow> flows) {
        var shares = new HashMap<Flow, Integer>();
        if (!flows.isEmpty()) {
            Map<FairnessKey, Flow> byKey = flows.stream().collect(toMap(Flow::key, flow -> flow));
            fairShares
                    .computeIfAbsent(
                            List.of(batch.lane(), batch.account.name(), sender), any -> new FairShare(this::weightOf))
                    .divide(places, byKey.keySet())
                    .forEach((key, share) -> shares.put(byKey.get(key), share));
        }
        return shares;
    }

    public void filterByPolicy(Dispatch batch) {
        Pick pick = requireNonNull(batch.pick);
        batch.admitted = pick.calls().isEmpty()
                ? new WorkHandler.Admitted(0, List::of)
                : handlers.of(batch.lane()).admit(pick);
    }

    /** Makes the calls' requests, and leases the work of those that have a permit and whose sender has room. */
    public void claim(Dispatch batch) {
        WorkHandler.Admitted admitted = requireNonNull(batch.admitted);
        var jobs = new ArrayList<Job>();
        var work = new ArrayList<UUID>();
        for (Job job : admitted.jobs().get()) {
            if (jobs.size() < batch.permits.size() && charge(batch, job, batch.permits.get(jobs.size()))) {
                jobs.add(job);
                work.addAll(job.work());
            }
        }
        if (!jobs.isEmpty()) {
            // The timeout applies once to connecting and once to the reply.
            Duration duration = batch.account.timeout().multipliedBy(2).plus(LEASE_BEYOND_CALL);
            Lease lease = leases.claim(batch.lane(), batch.account.name(), work, duration, clock.instant());
            batch.claimed = new ClaimedCalls(batch.lane(), batch.account, batch.probe, lease, jobs);
        }
        backPressure.claimed(batch.lane(), jobs.size());
        noteWhatIsLeft(batch, jobs, admitted.turnedAway());
    }

    private boolean charge(Dispatch batch, Job job, Permit permit) {
        String sender = job.sender();
        if (sender == null) {
            return true;
        }
        if (rateLimiters.senderRoom(batch.account, batch.trafficClass(), sender, wakerOf(batch)) == 0) {
            heldBack(batch);
            return false;
        }
        rateLimiters.charge(batch.account, permit, sender, job.senderUnits());
        return true;
    }

    private void noteWhatIsLeft(Dispatch batch, List<Job> jobs, int turnedAway) {
        int asked = requireNonNull(batch.pick).calls().values().stream()
                .mapToInt(Integer::intValue)
                .sum();
        // Rows and not calls, as one call may carry all the rows that were read.
        int taken = jobs.stream().mapToInt(job -> job.work().size()).sum() + turnedAway;
        LaneRun.Left left =
                taken >= asked ? LaneRun.Left.MORE : batch.flows.size() > 1 ? LaneRun.Left.SOME : LaneRun.Left.NOTHING;
        if (taken > 0 && !batch.probe) {
            batch.run.finishedBatch(left);
        }
        if (left == LaneRun.Left.NOTHING) {
            lag.emptied(batch.lane());
        } else if (!batch.probe) {
            lag.claimed(batch.lane(), jobs.stream().flatMap(job -> job.requestedAt().stream()), clock.instant());
        }
    }

    /** After the claim has committed. */
    public void callProvider(Dispatch batch) {
        if (batch.claimed != null) {
            List<Permit> permits = batch.permits;
            int used = batch.claimed.jobs().size();
            batch.permits = permits.subList(used, permits.size());
            calls.start(batch.claimed, permits.subList(0, used));
        }
    }

    /** It runs however the steps before it have ended. */
    public void returnUnusedPermits(Dispatch batch) {
        if (!batch.permits.isEmpty()) {
            limiterOf(batch).finish(batch.permits);
        }
    }

    private Optional<String> senderOf(Dispatch batch, Flow flow) {
        return Optional.ofNullable(handlers.of(batch.lane()).senderOf(batch.account, batch.lane(), flow.key()));
    }

    private int roomOf(Dispatch batch, Optional<String> sender) {
        return sender.map(from -> rateLimiters.senderRoom(batch.account, batch.trafficClass(), from, wakerOf(batch)))
                .orElse(Integer.MAX_VALUE);
    }

    private void heldBack(Dispatch batch) {
        batch.run.finishedBatch(LaneRun.Left.THROTTLED);
        lag.heldBack(batch.lane());
    }

    private RateLimiter limiterOf(Dispatch batch) {
        return rateLimiters.of(batch.account, batch.trafficClass());
    }

    private Runnable wakerOf(Dispatch batch) {
        return wakers.computeIfAbsent(batch.lane(), lane -> () -> wakeups.wake(lane));
    }

    private int weightOf(String tenant) {
        return catalog.tenant(tenant).map(Tenant::weight).orElse(1);
    }
}
