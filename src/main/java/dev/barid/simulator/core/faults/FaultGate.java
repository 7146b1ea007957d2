package dev.barid.simulator.core.faults;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** Decides by the current faults whether a call is let in. */
public final class FaultGate {
    private static final long SEED = 1;

    public enum GateDecision {
        ADMITTED,
        SERVER_ERROR,
        THROTTLED
    }

    /** A call keeps the faults that it met at the door, whatever is set while it is served. */
    public record Arrival(Instant at, Faults faults, GateDecision decision, SlidingWindow.WindowState window) {}

    private final Clock clock;
    private final Map<String, SlidingWindow> windows = new HashMap<>();
    private final Random random = new Random(SEED);
    // Apart, so that jitter does not change which calls are throttled.
    private final Random jitter = new Random(SEED);
    private Faults faults = Faults.NONE;

    public FaultGate(Clock clock) {
        this.clock = clock;
    }

    /** How long the next call is on its way before it knocks. */
    public synchronized Duration nextJitter() {
        return Duration.ofNanos((long) (jitter.nextDouble() * faults.jitter().toNanos()));
    }

    public Arrival admit() {
        return admit("", IntUnaryOperator.identity());
    }

    /** For an endpoint with a window of its own, whose limit follows from the one in the faults. */
    public synchronized Arrival admit(String endpoint, IntUnaryOperator limitFromFaults) {
        Instant now = clock.instant();
        SlidingWindow window = windows.computeIfAbsent(endpoint, unused -> new SlidingWindow());
        int limit = limitFromFaults.applyAsInt(faults.rateLimit());
        GateDecision gateDecision = decide(now, window, limit);
        return new Arrival(now, faults, gateDecision, window.stateAt(now, limit));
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
        boolean unlucky = random.nextDouble() < faults.throttledShare();
        return unlucky || !window.tryAcquire(now, limit) ? GateDecision.THROTTLED : GateDecision.ADMITTED;
    }
}
