package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.util.List;
import java.util.function.Supplier;

/** A node's calls in flight on one budget. Reserved slots are not lent, as a call cannot be recalled. */
final class ConcurrencyLimit {
    private final List<TrafficClass> classes;
    private final Supplier<Membership.Part> part;
    private final int[] used = new int[TrafficClass.values().length];

    ConcurrencyLimit(AccountLimits limits, Supplier<Membership.Part> part) {
        this.classes = limits.classes();
        this.part = part;
    }

    int free(TrafficClass trafficClass) {
        Membership.Part own = part.get();
        int slots = own.slots();
        int free = slots;
        // One slot always stays unreserved, so that every class can move however few there are.
        int reservable = Math.max(0, slots - 1);
        for (TrafficClass other : classes) {
            double share = own.reserved().getOrDefault(other, 0.0);
            int reserved = share == 0 ? 0 : Math.min(reservable, Math.max(1, (int) Math.round(share * slots)));
            reservable -= reserved;
            free -= other == trafficClass ? used(other) : Math.max(used(other), reserved);
        }
        return Math.max(0, free);
    }

    /** What is free of the class's own reserve. That is at least one slot, so that every class can move. */
    int freeOfReserve(TrafficClass trafficClass) {
        Membership.Part own = part.get();
        int reserved = (int) Math.max(1, Math.round(own.reserved().getOrDefault(trafficClass, 0.0) * own.slots()));
        return Math.min(free(trafficClass), Math.max(0, reserved - used(trafficClass)));
    }

    @SuppressWarnings("EnumOrdinal")
    int used(TrafficClass trafficClass) {
        return used[trafficClass.ordinal()];
    }

    /** A negative count frees slots. */
    @SuppressWarnings("EnumOrdinal")
    void take(TrafficClass trafficClass, int count) {
        used[trafficClass.ordinal()] += count;
    }

    List<TrafficClass> classes() {
        return classes;
    }
}
