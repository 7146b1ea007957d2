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

    /**
     * The decision on one call. The call keeps these faults even if others are set while it is served.
     *
     * @param errorStatus 429 if the call is throttled, a server error's 5xx, or 0 if the call is admitted
     */
    public record Arrival(Instant at, Faults faults, int errorStatus, SlidingWindow.WindowState window) {
        /** As {@link #errorStatus}, but 401 for an admitted call whose login fails. */
        public int errorStatusAfterLogin(boolean rightCredentials) {
            boolean loginFails = !rightCredentials || faults.refusedLogin();
            return errorStatus == 0 && loginFails ? 401 : errorStatus;
        }
    }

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
        int errorStatus = decide(now, window, limit);
        return new Arrival(now, faults, errorStatus, window.stateAt(now, limit));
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

    private int decide(Instant now, SlidingWindow window, int limit) {
        if (faults.serverError() != 0) {
            return faults.serverError();
        }
        boolean throttledAtRandom = random.nextDouble() < faults.throttledShare();
        return throttledAtRandom || !window.tryAcquire(now, limit) ? 429 : 0;
    }
}
