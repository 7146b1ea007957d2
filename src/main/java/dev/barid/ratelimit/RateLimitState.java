package dev.barid.ratelimit;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that the nodes share of one budget. Times are {@link ClusterClock}'s.
 *
 * @param nextFree where the leases end
 * @param reserveDue when each class is next owed a token
 * @param ceilingDue before when each class may have no further token
 * @param leasedSpacing the spacing from which these times were worked out, or null in a row of an earlier release
 */
record RateLimitState(
        @JsonProperty("last_permit") long lastToken,
        @JsonProperty("next_free") long nextFree,
        @JsonProperty("reserve_due") Map<TrafficClass, Long> reserveDue,
        @JsonProperty("ceiling_due") Map<TrafficClass, Long> ceilingDue,
        @JsonProperty("spacing") @Nullable Long leasedSpacing,
        @JsonProperty("slowdown") Slowdown slowdown,
        @JsonProperty("spending") AllowanceUsage spending) {
    static final RateLimitState UNUSED =
            new RateLimitState(0, 0, Map.of(), Map.of(), null, Slowdown.NONE, AllowanceUsage.NONE);

    /** Added to the provider's window, for the time that a call takes from its token's time to the provider. */
    static final long MARGIN = Duration.ofMillis(45).toNanos();

    /**
     * How long after its time a token may be used. The rest of the margin is the network's, which gets more where
     * tokens are so far apart that a missed one can always be leased again.
     */
    static long graceOf(AccountLimits limits) {
        return Duration.ofMillis(limits.rate().perSecond() <= 5 ? 10 : 25).toNanos();
    }

    /** Even, with no saved burst: a token bucket would let twice the limit through one window. */
    long spacing(AccountLimits limits, long now) {
        return (long) Math.ceil(
                (limits.rate().window().toNanos() + MARGIN) / (limits.rate().limit() * slowdown.factorAt(now)));
    }

    /** One of this state's times at another spacing, so that a changed limit counts from the last call. */
    long rescaled(long time, long spacing) {
        long before = leasedSpacing == null ? nextFree - lastToken : leasedSpacing;
        return spacing == before || before <= 0 || time <= lastToken
                ? time
                : lastToken + (long) Math.ceil((time - lastToken) * ((double) spacing / before));
    }

    /** The earliest time for a further token of this class. */
    long freeAt(TrafficClass trafficClass, long spacing) {
        return rescaled(Math.max(nextFree, ceilingDue.getOrDefault(trafficClass, 0L)), spacing);
    }

    /** How many more calls the allowances and the provider's {@code Retry-After} leave to this class. */
    long callsLeft(TrafficClass trafficClass, AccountLimits limits, long now) {
        return slowdown.holds(trafficClass, now) ? 0 : spending.roomFor(trafficClass, limits, now);
    }

    RateLimitState slowedDown(double keep, Duration hold, long now) {
        return new RateLimitState(
                lastToken, nextFree, reserveDue, ceilingDue, leasedSpacing, slowdown.after(keep, hold, now), spending);
    }
}
