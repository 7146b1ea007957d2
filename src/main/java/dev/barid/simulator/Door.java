package dev.barid.simulator;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;

/** Decides by the current faults whether a call is let in. */
final class Door {
    private static final Duration WINDOW = Duration.ofSeconds(1);
    private static final long SEED = 1;

    enum Verdict {
        LET_IN,
        SERVER_ERROR,
        THROTTLED
    }

    /** A call keeps the faults that it met at the door, whatever is set while it is served. */
    record Arrival(Instant at, Faults faults, Verdict verdict) {}

    private final Clock clock;
    private final Deque<Instant> letInDuringWindow = new ArrayDeque<>();
    private final Random random = new Random(SEED);
    private Faults faults = Faults.NONE;

    Door(Clock clock) {
        this.clock = clock;
    }

    synchronized Arrival knock() {
        Instant now = clock.instant();
        return new Arrival(now, faults, verdictAt(now));
    }

    synchronized Faults faults() {
        return faults;
    }

    synchronized void setFaults(Faults faults) {
        this.faults = faults;
        random.setSeed(SEED);
    }

    synchronized void reset() {
        setFaults(Faults.NONE);
        letInDuringWindow.clear();
    }

    private Verdict verdictAt(Instant now) {
        if (faults.serverError() != 0) {
            return Verdict.SERVER_ERROR;
        }
        boolean unlucky = random.nextDouble() < faults.throttledShare();
        return unlucky || !takePlaceInWindow(now) ? Verdict.THROTTLED : Verdict.LET_IN;
    }

    private boolean takePlaceInWindow(Instant now) {
        if (faults.rateLimit() == 0) {
            return true;
        }
        Instant windowStart = now.minus(WINDOW);
        while (!letInDuringWindow.isEmpty() && !letInDuringWindow.getFirst().isAfter(windowStart)) {
            letInDuringWindow.removeFirst();
        }
        if (letInDuringWindow.size() >= faults.rateLimit()) {
            return false;
        }
        letInDuringWindow.addLast(now);
        return true;
    }
}
