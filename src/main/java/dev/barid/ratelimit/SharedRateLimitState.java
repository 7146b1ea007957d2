package dev.barid.ratelimit;

import dev.barid.ratelimit.LimiterContext.Stored;
import java.time.Duration;
import java.util.Optional;

/**
 * This node's copy of a budget's row. A change costs one round trip, or more when another node was first. The row is
 * not read until the first change.
 */
final class SharedRateLimitState {
    private static final long LONGEST_HEAD_START = Duration.ofMillis(500).toNanos();

    private final AccountLimits limits;
    private final LimiterContext context;
    private volatile Stored known = new Stored(0, RateLimitState.UNUSED);
    private long roundTrip;

    SharedRateLimitState(AccountLimits limits, LimiterContext context) {
        this.limits = limits;
        this.context = context;
    }

    /** Possibly behind, but never ahead of, what other nodes have done. */
    RateLimitState lastKnown() {
        return known.state();
    }

    synchronized RateLease lease(RateLease.Request request) {
        while (true) {
            // With a slow database, a lease that began at once would be over before it was granted.
            long headStart = Math.min(LONGEST_HEAD_START, Math.max(0, roundTrip - RateLimitState.graceOf(limits) / 2));
            var lease =
                    new RateLease(lastKnown(), limits, request, context.timing().now() + headStart);
            if ((lease.tokens().isEmpty() && request.missed().isEmpty()) || replace(lease.state())) {
                return lease;
            }
        }
    }

    synchronized void slowDown(double keep, Duration hold) {
        boolean written = false;
        while (!written) {
            written =
                    replace(lastKnown().slowedDown(keep, hold, context.timing().now()));
        }
    }

    private boolean replace(RateLimitState state) {
        long askedAt = context.timing().now();
        Optional<Stored> newer = context.rows().replace(limits.budget(), known.version(), state);
        known = newer.orElse(new Stored(known.version() + 1, state));
        if (newer.isEmpty()) {
            roundTrip = context.timing().now() - askedAt;
        }
        return newer.isEmpty();
    }
}
