package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** A node's calls in flight on one budget. Reserved slots are not lent, as a call cannot be recalled. */
final class ConcurrencyLimit {
    /** For so long after a class has found no free slot, less urgent classes leave it all but their reserves. */
    private static final long FIRST_CHOICE_NANOS = Duration.ofMillis(250).toNanos();

    private final List<TrafficClass> classes;
    private final Supplier<Membership.Part> part;
    private final LongSupplier nanoTime;
    private final int[] used = new int[TrafficClass.values().length];
    private final Map<TrafficClass, Long> foundNoneAt = new EnumMap<>(TrafficClass.class);

    ConcurrencyLimit(AccountLimits limits, Supplier<Membership.Part> part, LongSupplier nanoTime) {
        this.classes = limits.classes();
        this.part = part;
        this.nanoTime = nanoTime;
    }

    int free(TrafficClass trafficClass) {
        Membership.Part own = part.get();
        int free = own.slots();
        // One slot always stays unreserved, so that every class can move however few there are.
        int reservable = Math.max(0, own.slots() - 1);
        for (TrafficClass other : classes) {
            int reserved =
                    own.reserved().getOrDefault(other, 0.0) == 0 ? 0 : Math.min(reservable, reserveOf(other, own));
            reservable -= reserved;
            free -= other == trafficClass ? used(other) : Math.max(used(other), reserved);
        }
        int most = yieldsToAnother(trafficClass) ? reserveOf(trafficClass, own) - used(trafficClass) : free;
        return Math.max(0, Math.min(free, most));
    }

    private static int reserveOf(TrafficClass trafficClass, Membership.Part own) {
        return (int) Math.max(1, Math.round(own.reserved().getOrDefault(trafficClass, 0.0) * own.slots()));
    }

    /** Lanes that are woken together would otherwise race for each slot that comes free. */
    private boolean yieldsToAnother(TrafficClass trafficClass) {
        for (Map.Entry<TrafficClass, Long> other : foundNoneAt.entrySet()) {
            if (other.getKey().compareTo(trafficClass) < 0
                    && nanoTime.getAsLong() - other.getValue() < FIRST_CHOICE_NANOS) {
                return true;
            }
        }
        return false;
    }

    /** For a class that got no permit. If that was for want of a slot, it has the first choice of those that come free. */
    void noteRefused(TrafficClass trafficClass) {
        if (free(trafficClass) == 0) {
            foundNoneAt.put(trafficClass, nanoTime.getAsLong());
        }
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
