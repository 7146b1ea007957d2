package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.ratelimit.ClassQueue.Waiter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lets a node's calls leave at the pace of one budget. It leases tokens for the calls that wait, and gives each token
 * to the most urgent call when its time comes. With nothing to do, it has no timer. Its monitor guards all its parts;
 * callers are told outside it.
 */
final class TokenScheduler {
    private static final long NEVER = Long.MAX_VALUE;

    /** The least time between two runs and between two leases, so that each serves many calls at a high rate. */
    private static final long TICK = Duration.ofMillis(3).toNanos();

    /** How often to look for what comes unannounced: the database's return, a dead node's slots, an allowance's room. */
    private static final long POLL = Duration.ofMillis(250).toNanos();

    /** Two calls this close together make a node busy, for {@link #BUSY_FOR}. */
    private static final long BUSY_GAP = Duration.ofMillis(20).toNanos();

    private static final long BUSY_FOR = Duration.ofMillis(100).toNanos();

    private final AccountLimits limits;
    private final LimiterContext context;
    private final Timing timing;
    private final SharedRateLimitState budget;
    private final ToIntFunction<TrafficClass> freeSlots;
    private final List<ClassQueue> queues;
    private final TokenStock stock;
    private long runAt = NEVER;
    private boolean leasing;
    private long lastCall;
    private long busyUntil;
    private long spareAt;
    private int runAtCeiling;

    /** @param weighted whether a call may take more than one unit */
    TokenScheduler(
            AccountLimits limits, boolean weighted, ToIntFunction<TrafficClass> freeSlots, LimiterContext context) {
        this.limits = limits;
        this.context = context;
        this.timing = context.timing();
        this.budget = new SharedRateLimitState(limits, context);
        this.freeSlots = freeSlots;
        this.queues = limits.classes().stream()
                .map(trafficClass -> {
                    double ceiling = limits.share(trafficClass).ceiling();
                    return new ClassQueue(
                            trafficClass,
                            ceiling,
                            ceiling >= 1 && !weighted && limits.allowances().isEmpty());
                })
                .toList();
        this.stock = new TokenStock(queues, limits);
    }

    SharedRateLimitState budget() {
        return budget;
    }

    /** How many more units can get their tokens soon. With none, {@code whenRoom} runs once that has changed. */
    synchronized int room(TrafficClass trafficClass, int wanted, Runnable whenRoom) {
        ClassQueue queue = stock.queueOf(trafficClass);
        long now = timing.now();
        int room = room(queue, wanted, now);
        if (room == 0) {
            queue.listeners.add(whenRoom);
            plan(now);
        }
        return room;
    }

    private int room(ClassQueue queue, int wanted, long now) {
        RateLimitState state = budget.lastKnown();
        if (opensAt(queue, now) > now) {
            return 0;
        }
        long left =
                state.callsLeft(queue.trafficClass, limits, now) - Math.max(0, queue.buffered - queue.tokens.size());
        int room = Math.min(queue.room(state.spacing(limits, now), wanted), freeSlots.applyAsInt(queue.trafficClass));
        return (int) Math.max(0, Math.min(room, left));
    }

    /** From when the class's next token is near enough to claim work for it. */
    private long opensAt(ClassQueue queue, long now) {
        RateLimitState state = budget.lastKnown();
        return state.freeAt(queue.trafficClass, state.spacing(limits, now)) - ClassQueue.BUFFER;
    }

    /** Counts claimed units that will ask for tokens. A negative number takes back units that never will. */
    synchronized void expect(TrafficClass trafficClass, int units) {
        stock.queueOf(trafficClass).expect(units);
        if (units <= 0) {
            plan(timing.now());
        }
    }

    synchronized boolean isAwaited(TrafficClass trafficClass) {
        return !stock.queueOf(trafficClass).listeners.isEmpty();
    }

    /**
     * Completes with true when the call may leave, and with false at the deadline.
     *
     * @param expected whether {@link #expect} has counted these units
     */
    synchronized CompletableFuture<Boolean> take(Permit permit, int units, boolean expected, long deadline) {
        ClassQueue queue = stock.queueOf(permit.trafficClass);
        long now = timing.now();
        if (expected) {
            queue.connectedAfter(now - permit.reservedAt);
        } else {
            queue.expect(units);
        }
        boolean late = now > deadline;
        if (late || (isNextInLine(queue) && takeToken(queue, units, now))) {
            queue.left(units, 0);
            if (runAt > now + ClassQueue.BUFFER / 8) {
                plan(now);
            }
            return CompletableFuture.completedFuture(!late);
        }
        var waiter = new Waiter(units, now, deadline, new CompletableFuture<>());
        queue.waiters.addLast(waiter);
        if (runAt > now + TICK || queue.waiters.size() == 1) {
            plan(now);
        }
        return waiter.cleared();
    }

    private boolean isNextInLine(ClassQueue queue) {
        for (ClassQueue other : queues) {
            if (other == queue) {
                break;
            }
            if (other.sharesTokens && !other.waiters.isEmpty()) {
                return false;
            }
        }
        return queue.waiters.isEmpty();
    }

    private boolean takeToken(ClassQueue queue, int units, long now) {
        if (budget.lastKnown().slowdown().holds(queue.trafficClass, now) || !stock.take(queue, units, now)) {
            return false;
        }
        if (queue.sharesTokens) {
            busyUntil = now - lastCall < BUSY_GAP ? now + BUSY_FOR : busyUntil;
            lastCall = now;
        }
        return true;
    }

    /** Starts a lease if one is due, and sets the timer for whatever comes next. */
    private void plan(long now) {
        long next = leasing ? NEVER : nextLease(now);
        if (next <= now) {
            leasing = true;
            next = NEVER;
            timing.runBlocking(this::lease);
        }
        for (ClassQueue queue : queues) {
            if (!queue.waiters.isEmpty()) {
                long wake = Math.min(stock.firstTime(), queue.waiters.getFirst().deadline());
                next = Math.min(next, Math.max(wake, now + TICK));
            }
            if (!queue.listeners.isEmpty()) {
                long opensAt = opensAt(queue, now);
                long wake = opensAt > now ? Math.min(opensAt, now + POLL) : now + POLL;
                next = Math.min(next, room(queue, Integer.MAX_VALUE, now) > 0 ? now : wake);
            }
        }
        if (next < runAt) {
            long at = next;
            runAt = at;
            timing.runAt(at, () -> runIfPlanned(at));
        }
    }

    private long nextLease(long now) {
        long next = wantsSpare(now) ? spareAt : NEVER;
        for (ClassQueue queue : queues) {
            next = queue.needsTokens() ? Math.min(next, queue.leaseAt) : next;
        }
        return next;
    }

    /** A busy node leases ahead of its calls, so that they need not wait, where that takes nothing from anyone. */
    private boolean wantsSpare(long now) {
        return now < busyUntil
                && queues.stream().allMatch(queue -> queue.sharesTokens || queue.waiters.isEmpty())
                && context.membership().get().count(node -> node.usesLimits(limits)) == 1;
    }

    private void runIfPlanned(long at) {
        synchronized (this) {
            if (runAt != at) {
                return;
            }
            runAt = NEVER;
        }
        run();
    }

    private void run() {
        var news = new ArrayList<Runnable>();
        synchronized (this) {
            long now = timing.now();
            stock.dropMissed(now);
            queues.forEach(queue -> serve(queue, now, news));
            for (ClassQueue queue : queues) {
                if (!queue.listeners.isEmpty() && room(queue, Integer.MAX_VALUE, now) > 0) {
                    news.addAll(queue.listeners);
                    queue.listeners.clear();
                }
            }
            plan(now);
        }
        news.forEach(Runnable::run);
    }

    private void serve(ClassQueue queue, long now, List<Runnable> news) {
        while (!queue.waiters.isEmpty()) {
            Waiter waiter = queue.waiters.getFirst();
            boolean cleared = now <= waiter.deadline() && takeToken(queue, waiter.units(), now);
            if (!cleared && now < waiter.deadline() && !isSpent(queue, now)) {
                return;
            }
            queue.waiters.removeFirst();
            queue.left(waiter.units(), now - waiter.since());
            news.add(() -> waiter.cleared().complete(cleared));
        }
    }

    /** A call that no allowance has room for is given up at once, so that it can fail over. */
    private boolean isSpent(ClassQueue queue, long now) {
        return !leasing
                && queue.tokens.isEmpty()
                && !stock.hasMissed()
                && budget.lastKnown().spending().roomFor(queue.trafficClass, limits, now) == 0;
    }

    private void lease() {
        RateLease lease = null;
        try {
            lease = budget.lease(request());
            raiseAlerts(lease);
        } finally {
            receive(lease);
            timing.runAt(timing.now(), this::run);
        }
    }

    private synchronized RateLease.Request request() {
        long now = timing.now();
        stock.dropMissed(now);
        var calls = new EnumMap<TrafficClass, int[]>(TrafficClass.class);
        queues.forEach(queue -> calls.put(queue.trafficClass, queue.unitsWithoutTokens()));
        return new RateLease.Request(calls, wantsSpare(now), stock.takeMissed());
    }

    /** @param lease null if the database failed */
    private synchronized void receive(@Nullable RateLease lease) {
        long now = timing.now();
        leasing = false;
        if (lease == null) {
            spareAt = now + POLL;
            queues.forEach(queue -> queue.leaseAt = now + POLL);
            return;
        }
        List<Token> tokens = lease.tokens();
        tokens.forEach(stock::add);
        boolean spare = !tokens.isEmpty() && tokens.get(tokens.size() - 1).trafficClass() == null;
        spareAt = lease.renewAt();
        for (ClassQueue queue : queues) {
            queue.leaseAt =
                    lease.nextChance(queue.trafficClass).orElse(spare && queue.sharesTokens ? spareAt : now + TICK);
        }
    }

    private void raiseAlerts(RateLease lease) {
        // A few codes that happen to come together are no flood.
        runAtCeiling = lease.runAtCeiling(runAtCeiling);
        if (runAtCeiling >= Math.max(5, limits.rate().perSecond() / 4)) {
            runAtCeiling = 0;
            context.alerter()
                    .raise(
                            Alert.Kind.CEILING_REACHED,
                            limits.budget(),
                            "Transactional work is at its ceiling, and waits");
        }
        for (TrafficClass trafficClass : limits.classes()) {
            if (budget.lastKnown().spending().roomFor(trafficClass, limits, timing.now()) == 0
                    && lease.tokens().stream().anyMatch(token -> token.trafficClass() == trafficClass)) {
                context.alerter()
                        .raise(
                                Alert.Kind.ALLOWANCE_SPENT,
                                limits.budget(),
                                "An allowance has no room left for " + trafficClass + " work");
            }
        }
    }
}
