package dev.barid.ratelimit;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * How far a budget is below its configured rate because the provider refused calls. Times are in nanoseconds.
 *
 * @param holdUntil before this only transactional work gets tokens
 */
record Slowdown(
        @JsonProperty("factor") double factor,
        @JsonProperty("since") long since,
        @JsonProperty("hold_until") long holdUntil) {
    static final Slowdown NONE = new Slowdown(1, 0, 0);

    private static final double LOWEST_FACTOR = 0.01;
    private static final double RECOVERY_NANOS = 45e9;
    private static final Duration LONGEST_HOLD = Duration.ofHours(1);
    /** Replies to calls made before a drop, here or on another node, are no reason for a second one. */
    private static final long SETTLING_NANOS = Duration.ofSeconds(1).toNanos();

    /** Creeps up while near the rate that was refused, then ever faster, in case that limit is gone. */
    double factorAt(long now) {
        return Math.min(1, factor + Math.pow(Math.max(0, now - since) / RECOVERY_NANOS, 3));
    }

    boolean holds(TrafficClass trafficClass, long now) {
        return trafficClass != TrafficClass.TRANSACTIONAL && now < holdUntil;
    }

    /** @param keep the part of the present rate to keep */
    Slowdown after(double keep, Duration hold, long now) {
        long until = Math.max(
                holdUntil, now + Collections.min(List.of(hold, LONGEST_HOLD)).toNanos());
        return keep >= 1 || now < since + SETTLING_NANOS
                ? new Slowdown(factor, since, until)
                : new Slowdown(Math.max(LOWEST_FACTOR, factorAt(now) * keep), now, until);
    }
}
