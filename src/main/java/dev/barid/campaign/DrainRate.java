package dev.barid.campaign;

import java.time.Duration;

/**
 * How fast a campaign's deliveries leave a lane, from readings of how many have left so far.
 *
 * @param nanos when the last reading that counted was taken, on the monotonic clock
 */
record DrainRate(long drained, long nanos, long perSecond) {
    /** Results commit in batches, so a shorter span would swing between nothing and far too much. */
    private static final long SHORTEST_SPAN = Duration.ofMillis(500).toNanos();

    static DrainRate first(long drained, long nanos) {
        return new DrainRate(drained, nanos, 0);
    }

    DrainRate next(long drainedNow, long nanosNow) {
        long span = nanosNow - nanos;
        return span < SHORTEST_SPAN
                ? this
                : new DrainRate(drainedNow, nanosNow, Math.max(0, Math.round((drainedNow - drained) * 1e9 / span)));
    }
}
