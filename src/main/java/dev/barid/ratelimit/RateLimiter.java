package dev.barid.ratelimit;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Keeps this node's calls within one budget. One thread books permits in batches for all waiting callers. */
public final class RateLimiter implements AutoCloseable {
    /** A consumer waits this long for permits, and then requeues what is left. */
    public static final Duration PERMIT_TIMEOUT = Duration.ofSeconds(2);

    private static final long AFTER_A_FAILURE = Duration.ofMillis(250).toNanos();

    /**
     * @param rateNow calls a second, lower than configured while the provider refuses
     * @param inFlight on this node
     */
    public record Use(
            String budget,
            double rateNow,
            Map<TrafficClass, Integer> inFlight,
            boolean shortOfSlots,
            Set<TrafficClass> closedTo) {}

    private final AccountLimits limits;
    private final SharedRateLimitState budget;
    private final PermitQueue room;
    private final ThrottleDetector refusals;
    private final DatabaseTime time;
    private final NodeHeartbeats heartbeats;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Thread booker;

    public RateLimiter(
            AccountLimits limits,
            RateLimitStore store,
            DatabaseTime time,
            NodeHeartbeats heartbeats,
            Alerts alerts,
            ThrottledLog failureLog) {
        this.limits = limits;
        this.budget = new SharedRateLimitState(store, time, limits);
        this.room = new PermitQueue(
                new ConcurrencyLimit(limits, () -> heartbeats.partOf(limits)),
                !limits.allowances().isEmpty(),
                time::now);
        this.refusals = new ThrottleDetector(limits.rate());
        this.time = time;
        this.heartbeats = heartbeats;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.booker = new Thread(this::keepBooking, "budget-" + limits.budget());
        booker.start();
    }

    /** Up to {@code wanted} permits, each with a call slot that the caller must {@link #finish}; none if the timeout passes. */
    public List<Permit> acquire(TrafficClass trafficClass, int wanted, Duration timeout) {
        return room.await(trafficClass, wanted, true, timeout).stream()
                .map(at -> new Permit(trafficClass, at))
                .toList();
    }

    /** Frees the call slots of these permits, which are all of one class, and refunds those that made no call. */
    public void finish(List<Permit> permits) {
        if (!permits.isEmpty()) {
            permits.forEach(room::giveBack);
            room.free(permits.get(0).trafficClass, permits.size());
        }
    }

    public boolean isShortOfSlots() {
        return room.isShortOfSlots();
    }

    /**
     * Returns true at a moment when a call may leave: the permit's own or, if that has lapsed, a new one's. A node that has
     * stood still for longer than connecting may take gets none: consent may have changed, and another may have the work.
     */
    public boolean awaitTurn(Permit first, Duration toConnect) {
        long giveUpAt = Math.min(time.now(), first.time + toConnect.toNanos()) + PERMIT_TIMEOUT.toNanos();
        Permit permit = first;
        while (permit != null) {
            long now = time.now();
            if (now < permit.time && !Thread.currentThread().isInterrupted()) {
                LockSupport.parkNanos(permit.time - now);
            } else if (now >= permit.time && now <= permit.time + RateLimitState.graceOf(limits)) {
                permit.spent = true;
                return true;
            } else {
                permit = renew(permit, Duration.ofNanos(giveUpAt - now));
            }
        }
        return false;
    }

    private @Nullable Permit renew(Permit lapsed, Duration timeout) {
        boolean patient = !timeout.isNegative() && !Thread.currentThread().isInterrupted();
        try {
            OptionalLong postponed = patient ? budget.postpone(lapsed.time) : OptionalLong.empty();
            if (postponed.isPresent()) {
                lapsed.spent = true;
                return new Permit(lapsed.trafficClass, postponed.getAsLong());
            }
        } catch (RuntimeException e) {
            failureLog.report(booker.getName(), e);
        }
        room.giveBack(lapsed);
        List<Long> next = patient ? room.await(lapsed.trafficClass, 1, false, timeout) : List.of();
        return next.isEmpty() ? null : new Permit(lapsed.trafficClass, next.get(0));
    }

    /** Whether a provider's {@code Retry-After} or a spent allowance keeps this class out. */
    public boolean isClosedTo(TrafficClass trafficClass) {
        return budget.lastKnown().isClosedTo(trafficClass, limits, time.now());
    }

    /** Learns from a reply whether the provider's true limit is below the configured one. */
    public void observe(CallOutcome outcome) {
        long now = time.now();
        if (!(outcome instanceof CallOutcome.Failed failed)) {
            refusals.passed(now);
        } else if (failed.failure() == Failure.THROTTLED) {
            double presentLimit =
                    limits.rate().limit() * partOfRate(now) / heartbeats.count(node -> node.usesLimits(limits));
            refusals.refused(failed.retryAfter(), presentLimit, now).ifPresent(limit -> {
                budget.slowDown(limit.keep(), limit.hold());
                alerts.raise(
                        Alert.Kind.SLOWED_DOWN,
                        limits.budget(),
                        "The provider refuses calls within the configured " + limits.rate());
            });
        }
    }

    public Use use() {
        List<TrafficClass> classes = limits.classes();
        return new Use(
                limits.budget(),
                limits.rate().perSecond() * partOfRate(time.now()),
                classes.stream().collect(toMap(trafficClass -> trafficClass, room::inFlight)),
                isShortOfSlots(),
                classes.stream().filter(this::isClosedTo).collect(toSet()));
    }

    private double partOfRate(long now) {
        return budget.lastKnown().slowdown().factorAt(now);
    }

    private void keepBooking() {
        try {
            long nextChance = 0;
            while (!Thread.currentThread().isInterrupted()) {
                nextChance = book(room.awaitDemand(nextChance));
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private long book(Map<TrafficClass, Integer> demand) {

        try {
            budget.refund(room.takeUnused());
            PermitScheduler scheduler = budget.book(demand);
            room.stock(demand, scheduler.permits());
            alertOn(scheduler);
            return scheduler.nextChance();
        } catch (RuntimeException e) {
            failureLog.report(booker.getName(), e);
            room.stock(demand, Map.of());
            return time.now() + AFTER_A_FAILURE;
        }
    }

    private void alertOn(PermitScheduler scheduler) {
        if (scheduler.reachedCeiling()) {
            alerts.raise(
                    Alert.Kind.CEILING_REACHED, limits.budget(), "Transactional work is at its ceiling, and waits");
        }
        for (TrafficClass trafficClass : scheduler.permits().keySet()) {
            if (budget.lastKnown().spending().roomFor(trafficClass, limits, time.now()) == 0) {
                alerts.raise(
                        Alert.Kind.ALLOWANCE_SPENT,
                        limits.budget(),
                        "An allowance has no room left for " + trafficClass + " work");
            }
        }
    }

    @Override
    public void close() {
        booker.interrupt();
    }
}
