package dev.barid.simulator;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** Decides by the current faults whether a call is let in. */
final class Door {
    private static final long SEED = 1;

    enum Verdict {
        LET_IN,
        SERVER_ERROR,
        THROTTLED
    }

    /** A call keeps the faults that it met at the door, whatever is set while it is served. */
    record Arrival(Instant at, Faults faults, Verdict verdict, SlidingWindow.Room room) {}

    private final Clock clock;
    private final Map<String, SlidingWindow> windows = new HashMap<>();
    private final Random random = new Random(SEED);
    // Apart, so that jitter does not change which calls are throttled.
    private final Random jitter = new Random(SEED);
    private Faults faults = Faults.NONE;

    Door(Clock clock) {
        this.clock = clock;
    }

    /** How long the next call is on its way before it knocks. */
    synchronized Duration nextJitter() {
        return Duration.ofNanos((long) (jitter.nextDouble() * faults.jitter().toNanos()));
    }

    Arrival knock() {
        return knock("", IntUnaryOperator.identity());
    }

    /** For an endpoint with a window of its own, whose limit follows from the one in the faults. */
    synchronized Arrival knock(String endpoint, IntUnaryOperator limitFromFaults) {
        Instant now = clock.instant();
        SlidingWindow window = windows.computeIfAbsent(endpoint, unused -> new SlidingWindow());
        int limit = limitFromFaults.applyAsInt(faults.rateLimit());
        Verdict verdict = verdictAt(now, window, limit);
        return new Arrival(now, faults, verdict, window.roomAt(now, limit));
    }

    synchronized Faults faults() {
        return faults;
    }

    synchronized void setFaults(Faults faults) {
        this.faults = faults;
        random.setSeed(SEED);
        jitter.setSeed(SEED);
    }

    synchronized void reset() {
        setFaults(Faults.NONE);
        windows.clear();
    }

    private Verdict verdictAt(Instant now, SlidingWindow window, int limit) {
        if (faults.serverError() != 0) {
            return Verdict.SERVER_ERROR;
        }
        boolean unlucky = random.nextDouble() < faults.throttledShare();
        return unlucky || !window.takePlace(now, limit) ? Verdict.THROTTLED : Verdict.LET_IN;
    }
}
