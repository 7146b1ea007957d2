package dev.barid.dispatch.capacity;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** This node's copy of a budget's row. A change costs one round trip, or more when another node was first. */
final class SharedBudget {
    private final BudgetStore store;
    private final DatabaseTime time;
    private final Limits limits;
    private volatile BudgetStore.Stored known;

    SharedBudget(BudgetStore store, DatabaseTime time, Limits limits) {
        this.store = store;
        this.time = time;
        this.limits = limits;
        this.known = store.read(limits.budget());
    }

    /** Possibly behind, but never ahead of, what other nodes have done. */
    Budget lastKnown() {
        return known.budget();
    }

    synchronized Booking book(Map<TrafficClass, Integer> demand) {
        while (true) {
            var booking = new Booking(lastKnown(), limits, demand, time.now());
            if (booking.permits().isEmpty() || replace(booking.budget())) {
                return booking;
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

    private synchronized void change(UnaryOperator<Budget> change) {
        boolean written = false;
        while (!written) {
            written = replace(change.apply(lastKnown()));
        }
    }

    private boolean replace(Budget budget) {
        boolean first = store.replace(limits.budget(), known.version(), budget);
        known = first ? new BudgetStore.Stored(known.version() + 1, budget) : store.read(limits.budget());
        return first;
    }
}
