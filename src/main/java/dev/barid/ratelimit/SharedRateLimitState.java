package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** This node's copy of a budget's row. A change costs one round trip, or more when another node was first. */
final class SharedRateLimitState {
    private final RateLimitStore store;
    private final DatabaseTime time;
    private final AccountLimits limits;
    private volatile RateLimitStore.Stored known;

    SharedRateLimitState(RateLimitStore store, DatabaseTime time, AccountLimits limits) {
        this.store = store;
        this.time = time;
        this.limits = limits;
        this.known = store.read(limits.budget());
    }

    /** Possibly behind, but never ahead of, what other nodes have done. */
    RateLimitState lastKnown() {
        return known.budget();
    }

    synchronized PermitScheduler book(Map<TrafficClass, Integer> demand) {
        while (true) {
            var scheduler = new PermitScheduler(lastKnown(), limits, demand, time.now());
            if (scheduler.permits().isEmpty() || replace(scheduler.budget())) {
                return scheduler;
            }
        }
    }

    OptionalLong postpone(long permit) {
        if (lastKnown().lastPermit() != permit) {
            return OptionalLong.empty();
        }
        synchronized (this) {
            long now = time.now();
            return lastKnown()
                            .postponed(permit, limits, now)
                            .filter(this::replace)
                            .isPresent()
                    ? OptionalLong.of(now)
                    : OptionalLong.empty();
        }
    }

    void slowDown(double keep, Duration hold) {
        change(budget -> budget.slowedDown(keep, hold, time.now()));
    }

    /** The pace cannot use a permit that is past, but an allowance can. */
    void refund(List<Permit> unused) {
        if (!unused.isEmpty()) {
            change(budget -> budget.refunded(unused, limits, time.now()));
        }
    }

    private synchronized void change(UnaryOperator<RateLimitState> change) {
        boolean written = false;
        while (!written) {
            written = replace(change.apply(lastKnown()));
        }
    }

    private boolean replace(RateLimitState budget) {
        boolean first = store.replace(limits.budget(), known.version(), budget);
        known = first ? new RateLimitStore.Stored(known.version() + 1, budget) : store.read(limits.budget());
        return first;
    }
}
