package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Hands out a budget's next permits. The more urgent a class, the further ahead it may book, and that alone gives
 * priority, lending and reclaim between nodes: an idle class books nothing, and a busy one always gets there first.
 */
final class PermitScheduler {
    private static final long MILLISECOND = 1_000_000;

    private final RateLimitState before;
    private final AccountLimits limits;
    private final long now;
    private final long spacing;
    private final long lead;
    private final Map<TrafficClass, Long> reserveDue;
    private final Map<TrafficClass, Long> ceilingDue;
    private final Map<TrafficClass, Long> unmet = new EnumMap<>(TrafficClass.class);
    private final Map<TrafficClass, List<Long>> permits = new EnumMap<>(TrafficClass.class);
    private long lastPermit;
    private long nextFree;
    private boolean atCeiling;

    /** @param demand how many permits each class could use at once */
    PermitScheduler(RateLimitState budget, AccountLimits limits, Map<TrafficClass, Integer> demand, long now) {
        this.before = budget;
        this.limits = limits;
        this.now = now;
        this.spacing = budget.spacing(limits, now);
        this.lead = leadOf(limits);
        this.reserveDue = new HashMap<>(budget.reserveDue());
        this.ceilingDue = new HashMap<>(budget.ceilingDue());
        this.lastPermit = budget.lastPermit();
        this.nextFree = budget.nextFree();
        limitToAllowances(demand);
        while (bookNext()) {
            unmet.values().removeIf(count -> count == 0);
        }
    }

    /**
     * How far ahead bulk may book. A long lead rides out a busy machine's pauses, but its calls wait in their slots, so
     * it is a hundred permits, within bounds.
     */
    private static long leadOf(AccountLimits limits) {
        return Math.max(40 * MILLISECOND, Math.min(80 * MILLISECOND, (long)
                (100 * 1e9 / limits.rate().perSecond())));
    }

    private void limitToAllowances(Map<TrafficClass, Integer> demand) {
        long takenByMoreUrgent = 0;
        for (TrafficClass trafficClass : limits.classes()) {
            long room = before.spending().roomFor(trafficClass, limits, now) - takenByMoreUrgent;
            long wanted = Math.min(demand.getOrDefault(trafficClass, 0), room);
            if (wanted > 0 && !before.isHeld(trafficClass, now)) {
                unmet.put(trafficClass, wanted);
                takenByMoreUrgent += wanted;
            }
        }
    }

    private boolean bookNext() {
        long time = Math.max(nextFree, now);
        TrafficClass chosen = null;
        for (TrafficClass candidate : unmet.keySet()) {
            if (ceilingDue(candidate) > time) {
                atCeiling |= candidate == TrafficClass.TRANSACTIONAL;
            } else if (time <= now + reach(candidate, time)
                    && (chosen == null || isOwedSooner(candidate, chosen, time))) {
                chosen = candidate;
            }
        }
        if (chosen == null) {
            chosen = unmet.keySet().stream()
                    .filter(candidate -> ceilingDue(candidate) > time && ceilingDue(candidate) <= now + skipReach())
                    .min(Comparator.comparingLong(this::ceilingDue))
                    .orElse(null);
        }
        if (chosen != null) {
            grant(chosen, Math.max(time, ceilingDue(chosen)));
        }
        return chosen != null;
    }

    private void grant(TrafficClass trafficClass, long time) {
        ClassShare share = limits.share(trafficClass);
        // Both clocks may lag a little, so that a class makes up for permits that fell between two of its bookings.
        if (share.reserved() > 0) {
            // Capped, so that what a class borrowed while others were idle is not charged to its reserve.
            long gap = (long) (spacing / share.reserved());
            reserveDue.put(
                    trafficClass,
                    Math.min(Math.max(reserveDue(trafficClass), time - Math.max(spacing, lead)), time) + gap);
        }
        if (share.ceiling() < 1) {

            ceilingDue.put(
                    trafficClass,
                    Math.max(ceilingDue(trafficClass), time - Math.max(spacing, RateLimitState.MARGIN))
                            + (long) (spacing / share.ceiling()));
        }
        permits.computeIfAbsent(trafficClass, any -> new ArrayList<>()).add(time);
        unmet.merge(trafficClass, -1L, Long::sum);
        lastPermit = time;
        nextFree = time + spacing;
    }

    private long reach(TrafficClass trafficClass, long time) {
        return isOwed(trafficClass, time)
                ? reserveReach()
                : switch (trafficClass) {
                    case TRANSACTIONAL, LIVE -> 2 * lead;
                    case NORMAL, BACKFILL -> 3 * lead / 2;
                    case BULK, RECONCILE -> lead;
                };
    }

    /** Beyond every class's own, so that a class which is owed a permit books before all others. */
    private long reserveReach() {
        return 5 * lead / 2;
    }

    /** A class at its ceiling skips free permits only when they are so near that no other class can have wanted them. */
    private long skipReach() {
        return lead / 2;
    }

    private boolean isOwed(TrafficClass trafficClass, long time) {
        return limits.share(trafficClass).reserved() > 0 && reserveDue(trafficClass) <= time;
    }

    private boolean isOwedSooner(TrafficClass candidate, TrafficClass moreUrgent, long time) {
        return isOwed(candidate, time) && (!isOwed(moreUrgent, time) || reserveDue(candidate) < reserveDue(moreUrgent));
    }

    private long reserveDue(TrafficClass trafficClass) {
        return reserveDue.getOrDefault(trafficClass, 0L);
    }

    private long ceilingDue(TrafficClass trafficClass) {
        return ceilingDue.getOrDefault(trafficClass, 0L);
    }

    /** Each class's permit times, in order. */
    Map<TrafficClass, List<Long>> permits() {
        return permits;
    }

    /** The budget with these permits taken. */
    RateLimitState budget() {
        AllowanceUsage usage = before.spending();
        for (var granted : permits.entrySet()) {
            usage = usage.plus(
                    granted.getKey(), granted.getValue().size(), limits, now, lastPermit + RateLimitState.MARGIN);
        }
        return new RateLimitState(lastPermit, nextFree, reserveDue, ceilingDue, before.slowdown(), usage);
    }

    /** Whether transactional work queues up behind its ceiling. A few codes that happen to come together do not. */
    boolean reachedCeiling() {
        return atCeiling
                && unmet.getOrDefault(TrafficClass.TRANSACTIONAL, 0L)
                        >= Math.min(10, limits.rate().perSecond() / 10);
    }

    /** When to book again: not before there can be a run to book, and soon for a class at its ceiling, as another node may take the permit in its way. */
    long nextChance() {
        return unmet.keySet().stream()
                .mapToLong(trafficClass -> ceilingDue(trafficClass) > Math.max(nextFree, now)
                        ? Math.max(now + lead / 4, Math.min(ceilingDue(trafficClass) - skipReach(), now + spacing / 2))
                        : Math.max(now + lead / 2, firstChance(trafficClass)))
                .min()
                .orElse(now + 100 * MILLISECOND);
    }

    private long firstChance(TrafficClass trafficClass) {
        long inTurn = nextFree - reach(trafficClass, nextFree);
        return limits.share(trafficClass).reserved() == 0
                ? inTurn
                : Math.min(inTurn, Math.max(nextFree, reserveDue(trafficClass)) - reserveReach());
    }
}
