package dev.barid.ratelimit;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Keeps this node's calls within one budget. A caller reserves permits, claims as much work, takes a token for each
 * call as it leaves, and finishes the permits once the results are stored.
 */
public final class RateLimiter {
    /** The longest that a call waits for its token. */
    public static final Duration PERMIT_TIMEOUT = Duration.ofSeconds(2);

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
    private final LimiterContext context;
    private final TokenScheduler scheduler;
    private final SharedRateLimitState budget;
    private final ThrottleDetector refusals;

    /** Guarded by the scheduler's monitor. */
    private final ConcurrencyLimit slots;

    RateLimiter(AccountLimits limits, LimiterContext context) {
        this.limits = limits;
        this.context = context;
        this.slots =
                new ConcurrencyLimit(limits, () -> context.membership().get().partOf(limits), context.timing()::now);
        this.scheduler = new TokenScheduler(limits, false, slots::free, context);
        this.budget = scheduler.budget();
        this.refusals = new ThrottleDetector(limits.rate());
    }

    /**
     * Returns up to {@code most} permits, as many as have a call slot and can get a token soon. The caller must
     * {@link #finish} them. Never blocks.
     *
     * @param whenRoom if no permit is returned, runs once when asking again is worthwhile. It must not block
     */
    public List<Permit> reserve(TrafficClass trafficClass, int most, Runnable whenRoom) {
        int count;
        synchronized (scheduler) {
            count = scheduler.room(trafficClass, most, whenRoom);
            if (count == 0) {
                slots.noteRefused(trafficClass);
            }
            slots.take(trafficClass, count);
            scheduler.expect(trafficClass, count);
        }
        long now = now();
        var permits = new ArrayList<Permit>(count);
        for (int made = 0; made < count; made++) {
            permits.add(new Permit(trafficClass, now));
        }
        return permits;
    }

    /** As {@link #reserve}, but waits for at least one permit. Returns none if the timeout passes. */
    public List<Permit> acquire(TrafficClass trafficClass, int most, Duration timeout) {
        long deadline = now() + timeout.toNanos();
        var room = new Semaphore(0);
        try {
            List<Permit> permits = reserve(trafficClass, most, room::release);
            while (permits.isEmpty() && room.tryAcquire(deadline - now(), TimeUnit.NANOSECONDS)) {
                permits = reserve(trafficClass, most, room::release);
            }
            return permits;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        }
    }

    /**
     * Completes with true at the moment that the call may leave, or with false if no token came in time. A node that
     * has stood still for longer than connecting may take gets none: consent may have changed, and another node may
     * have the work. What depends on the result must not block.
     */
    public CompletableFuture<Boolean> take(Permit permit, Duration toConnect) {
        long deadline = Math.min(now(), permit.reservedAt + toConnect.toNanos()) + PERMIT_TIMEOUT.toNanos();
        boolean expected = permit.expected;
        permit.expected = false;
        if (permit.charges.isEmpty()) {
            return scheduler.take(permit, 1, expected, deadline);
        }
        // A call that waits for its sender leaves its place in the account's buffer to other senders.
        scheduler.expect(permit.trafficClass, expected ? -1 : 0);
        CompletableFuture<Boolean> senders = CompletableFuture.completedFuture(true);
        for (var charge : permit.charges.entrySet()) {
            senders =
                    senders.thenCombine(charge.getKey().take(permit, charge.getValue(), deadline), Boolean::logicalAnd);
        }
        permit.charges = Map.of();
        return senders.thenCompose(cleared ->
                cleared ? scheduler.take(permit, 1, false, deadline) : CompletableFuture.completedFuture(false));
    }

    /** Frees the call slots of these permits, which are all of one class, whether or not they made a call. */
    public void finish(List<Permit> permits) {
        if (permits.isEmpty()) {
            return;
        }
        int unused = 0;
        for (Permit permit : permits) {
            unused += permit.expected ? 1 : 0;
            permit.charges.forEach((sender, units) -> sender.cancel(permit, units));
        }
        TrafficClass trafficClass = permits.get(0).trafficClass;
        synchronized (scheduler) {
            slots.take(trafficClass, -permits.size());
            scheduler.expect(trafficClass, -unused);
        }
    }

    /** Whether a caller waits for a call slot. */
    public boolean isShortOfSlots() {
        synchronized (scheduler) {
            return slots.classes().stream().anyMatch(each -> scheduler.isAwaited(each) && slots.free(each) == 0);
        }
    }

    /** Whether a provider's {@code Retry-After} or a spent allowance keeps this class out. */
    public boolean isClosedTo(TrafficClass trafficClass) {
        return budget.lastKnown().callsLeft(trafficClass, limits, now()) == 0;
    }

    /** Learns from a reply whether the provider's true limit is below the configured one. Only a 429 can block. */
    public void observe(CallOutcome outcome) {
        long now = now();
        if (!(outcome instanceof CallOutcome.Failed failed)) {
            refusals.passed(now);
        } else if (failed.failure() == Failure.THROTTLED) {
            int nodes = context.membership().get().count(node -> node.usesLimits(limits));
            double presentLimit = limits.rate().limit() * partOfRate() / nodes;
            refusals.refused(failed.retryAfter(), presentLimit, now).ifPresent(limit -> {
                budget.slowDown(limit.keep(), limit.hold());
                context.alerter()
                        .raise(
                                Alert.Kind.SLOWED_DOWN,
                                limits.budget(),
                                "The provider refuses calls within the configured " + limits.rate());
            });
        }
    }

    public Use use() {
        List<TrafficClass> classes = limits.classes();
        synchronized (scheduler) {
            return new Use(
                    limits.budget(),
                    limits.rate().perSecond() * partOfRate(),
                    classes.stream().collect(toMap(trafficClass -> trafficClass, slots::used)),
                    isShortOfSlots(),
                    classes.stream().filter(this::isClosedTo).collect(toSet()));
        }
    }

    private double partOfRate() {
        return budget.lastKnown().slowdown().factorAt(now());
    }

    private long now() {
        return context.timing().now();
    }
}
