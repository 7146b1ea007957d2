package dev.barid.ratelimit;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * All that the nodes share of one budget. Times are the database's, in nanoseconds.
 *
 * @param reserveDue when each class is next owed a permit
 * @param ceilingDue before when each class may have no further one
 */
record RateLimitState(
        @JsonProperty("last_permit") long lastPermit,
        @JsonProperty("next_free") long nextFree,
        @JsonProperty("reserve_due") Map<TrafficClass, Long> reserveDue,
        @JsonProperty("ceiling_due") Map<TrafficClass, Long> ceilingDue,
        @JsonProperty("slowdown") Slowdown slowdown,
        @JsonProperty("spending") AllowanceUsage spending) {
    static final RateLimitState UNUSED =
            new RateLimitState(0, 0, Map.of(), Map.of(), Slowdown.NONE, AllowanceUsage.NONE);

    /** Added to the provider's window, for the time that a call takes from its permit to the provider. */
    static final long MARGIN = Duration.ofMillis(45).toNanos();
    /** A permit lapses this long after its time. The rest of the margin is the network's. */
    static final long GRACE = Duration.ofMillis(25).toNanos();

    /** Where permits are so far apart that a late one can always be moved, the network gets more of the margin. */
    static long graceOf(AccountLimits limits) {
        return limits.rate().perSecond() <= 5 ? Duration.ofMillis(10).toNanos() : GRACE;
    }

    /** Even, with no saved burst: a token bucket would let twice the limit through one window. */
    long spacing(AccountLimits limits, long now) {
        return (long) Math.ceil(
                (limits.rate().window().toNanos() + MARGIN) / (limits.rate().limit() * slowdown.factorAt(now)));
    }

    boolean isClosedTo(TrafficClass trafficClass, AccountLimits limits, long now) {
        return isHeld(trafficClass, now) || spending.roomFor(trafficClass, limits, now) == 0;
    }

    boolean isHeld(TrafficClass trafficClass, long now) {
        return trafficClass != TrafficClass.TRANSACTIONAL && now < slowdown.holdUntil();
    }

    RateLimitState slowedDown(double keep, Duration hold, long now) {
        return new RateLimitState(
                lastPermit, nextFree, reserveDue, ceilingDue, slowdown.after(keep, hold, now), spending);
    }

    /**
     * Moves a lapsed permit to now, which is safe while no later one exists. At one call a minute, a slow connection
     * would otherwise cost every permit there is.
     */
    Optional<RateLimitState> postponed(long permit, AccountLimits limits, long now) {
        return permit == lastPermit
                ? Optional.of(
                        new RateLimitState(now, now + spacing(limits, now), reserveDue, ceilingDue, slowdown, spending))
                : Optional.empty();
    }

    RateLimitState refunded(List<Permit> unused, AccountLimits limits, long now) {
        AllowanceUsage less = spending;
        for (Permit permit : unused) {
            less = less.minus(permit, limits, now);
        }
        return new RateLimitState(lastPermit, nextFree, reserveDue, ceilingDue, slowdown, less);
    }
}
