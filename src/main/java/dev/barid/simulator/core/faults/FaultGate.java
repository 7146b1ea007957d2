package dev.barid.simulator.core.faults;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** Decides by the current faults whether a call is admitted, throttled or answered with a server error. */
public final class FaultGate {
    private static final long SEED = 1;

    public enum GateDecision {
        ADMITTED,
        SERVER_ERROR,
        THROTTLED
    }

    /** The decision on one call. The call keeps these faults even if others are set while it is served. */
    public record Arrival(Instant at, Faults faults, GateDecision decision, SlidingWindow.WindowState window) {}

    private final Clock clock;
    private final Map<String, SlidingWindow> windows = new HashMap<>();
    private final Random random = new Random(SEED);
    // A generator of its own, so that jitter does not change which calls are throttled.
    private final Random jitter = new Random(SEED);
    private Faults faults = Faults.NONE;

    public FaultGate(Clock clock) {
        this.clock = clock;
    }

    /** The random delay before the next call reaches {@link #admit}. */
    public synchronized Duration nextJitter() {
        return Duration.ofNanos((long) (jitter.nextDouble() * faults.jitter().toNanos()));
    }

    public Arrival admit() {
        return admit("", IntUnaryOperator.identity());
    }

    /** For an endpoint that has its own rate limit, which is derived from the limit in the faults. */
    public synchronized Arrival admit(String endpoint, IntUnaryOperator limitFromFaults) {
        Instant now = clock.instant();
        SlidingWindow window = windows.computeIfAbsent(endpoint, unused -> new SlidingWindow());
        int limit = limitFromFaults.applyAsInt(faults.rateLimit());
        GateDecision decision = decide(now, window, limit);
        return new Arrival(now, faults, decision, window.stateAt(now, limit));
    }

    public synchronized Faults faults() {
        return faults;
    }

    public synchronized void setFaults(Faults faults) {
        this.faults = faults;
        random.setSeed(SEED);
        jitter.setSeed(SEED);
    }

    public synchronized void reset() {
        setFaults(Faults.NONE);
        windows.clear();
    }

    private GateDecision decide(Instant now, SlidingWindow window, int limit) {
        if (faults.serverError() != 0) {
            return GateDecision.SERVER_ERROR;
        }
        boolean throttledAtRandom = random.nextDouble() < faults.throttledShare();
        return throttledAtRandom || !window.tryAcquire(now, limit) ? GateDecision.THROTTLED : GateDecision.ADMITTED;
    }
}
