package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** One traffic class's calls on one node: those that wait for a token, and those that soon will. Not thread-safe. */
final class ClassQueue {
    /** How much work is claimed ahead of its tokens. It covers the claim's commit, and is how old consent may be. */
    static final long BUFFER = Duration.ofMillis(200).toNanos();

    private static final long LONG_WAIT = 3 * BUFFER / 2;
    private static final int REFILLS_IN_A_BUFFER = 4;

    record Waiter(int units, long since, long deadline, CompletableFuture<Boolean> cleared) {}

    final TrafficClass trafficClass;

    /** Whether the class may use other classes' tokens, and they its own, as no limit counts it separately. */
    final boolean sharesTokens;

    final Deque<Waiter> waiters = new ArrayDeque<>();
    final Deque<Token> tokens = new ArrayDeque<>();

    /** Called once there is room in the buffer. */
    final Set<Runnable> listeners = new LinkedHashSet<>();

    /** No lease is asked for this class before this time. */
    long leaseAt;

    /** The units of the waiters, and of claimed calls that have yet to ask for a token. */
    int buffered;

    private final double ceiling;

    /** The part of its ceiling that the class gets beside other classes and nodes, as learnt from its waits. */
    private double share = 1;

    private double fullBuffer = 1;
    private boolean draining;

    /** A moving average of the time from a permit to its request for a token. */
    private double connecting;

    ClassQueue(TrafficClass trafficClass, double ceiling, boolean sharesTokens) {
        this.trafficClass = trafficClass;
        this.ceiling = ceiling;
        this.sharesTokens = sharesTokens;
    }

    /** How many more units fit the buffer. Once full, none until a quarter is free, so that claims come in batches. */
    int room(long spacing, int wanted) {
        // Calls that are still connecting must not keep the tokens idle.
        fullBuffer = Math.max(1, ceiling * (BUFFER + Math.max(0, connecting - BUFFER / 4.0)) / spacing);
        int size = size();
        draining &= size - buffered < size / REFILLS_IN_A_BUFFER;
        int room = Math.max(0, Math.min(wanted, size - buffered));
        return draining && room < wanted ? 0 : room;
    }

    /** A negative number takes units out. */
    void expect(int units) {
        buffered += units;
        draining |= buffered >= size();
    }

    private int size() {
        return (int) Math.ceil(share * fullBuffer);
    }

    void connectedAfter(long nanos) {
        connecting += (Math.min(nanos, RateLimiter.PERMIT_TIMEOUT.toNanos()) - connecting) / 16;
    }

    /** Takes a call out of the buffer, which shrinks while calls wait long and grows back while they do not. */
    void left(int units, long waited) {
        buffered -= units;
        double step = units / fullBuffer;
        share = waited > LONG_WAIT ? Math.max(1 / fullBuffer, share - step / 2) : Math.min(1, share + step / 4);
    }

    boolean needsTokens() {
        return waiters.size() > tokens.size();
    }

    int[] unitsWithoutTokens() {
        return waiters.stream().skip(tokens.size()).mapToInt(Waiter::units).toArray();
    }
}
