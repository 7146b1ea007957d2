package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A node's next tokens from a budget, for a fraction of a second. The more urgent a class, the further ahead it may
 * lease. That gives priority and lending between nodes: an idle class leases nothing, and a busy one gets there first.
 * A node that dies or freezes holds nothing beyond its lease.
 */
final class RateLease {
    private static final long MILLISECOND = 1_000_000;

    /**
     * @param calls for each class, the units of each call that waits with no token
     * @param spare whether to lease all that is left, for calls that have yet to ask
     * @param missed tokens of earlier leases whose time passed unused
     */
    record Request(Map<TrafficClass, int[]> calls, boolean spare, List<Token> missed) {}

    /** One class's side of the lease. */
    private static final class Claimant {
        final TrafficClass trafficClass;
        final ClassShare share;
        final int[] calls;
        int wanted;
        int granted;
        long reserveDue;
        long ceilingDue;

        Claimant(TrafficClass trafficClass, ClassShare share, int[] calls) {
            this.trafficClass = trafficClass;
            this.share = share;
            this.calls = calls;
        }

        boolean isOwedAt(long time) {
            return share.reserved() > 0 && reserveDue <= time;
        }
    }

    private final AccountLimits limits;
    private final Slowdown slowdown;
    private final long now;
    private final long spacing;

    /** How far ahead bulk may lease: a hundred tokens, within bounds. A long lead rides out a busy machine's pauses. */
    private final long lead;

    private final List<Claimant> claimants = new ArrayList<>();
    private final List<Claimant> unmet = new ArrayList<>();
    private final List<Token> tokens = new ArrayList<>();
    private AllowanceUsage usage;
    private long lastToken;
    private long nextFree;
    private int runAtCeiling;
    private boolean fellBelowCeiling;

    RateLease(RateLimitState before, AccountLimits limits, Request request, long now) {
        this.limits = limits;
        this.slowdown = before.slowdown();
        this.now = now;
        this.spacing = before.spacing(limits, now);
        this.lead = (long) Math.max(
                40 * MILLISECOND,
                Math.min(60 * MILLISECOND, 100e9 / limits.rate().perSecond()));
        this.usage = before.spending().minus(request.missed(), limits, now);
        this.lastToken = before.lastToken();
        this.nextFree = before.rescaled(before.nextFree(), spacing);
        limits.classes().forEach(trafficClass -> addClaimant(trafficClass, before, request));
        request.missed().forEach(this::reopenIfLast);
        for (Claimant next = choose(); next != null; next = choose()) {
            grant(next);
        }
        while (request.spare() && unmet.isEmpty() && nextFree <= now + lead) {
            add(new Token(Math.max(nextFree, now), null, 1, false));
        }
    }

    private void addClaimant(TrafficClass trafficClass, RateLimitState before, Request request) {
        var claimant = new Claimant(
                trafficClass, limits.share(trafficClass), request.calls().getOrDefault(trafficClass, new int[0]));
        claimant.reserveDue = before.rescaled(before.reserveDue().getOrDefault(trafficClass, 0L), spacing);
        claimant.ceilingDue = before.rescaled(before.ceilingDue().getOrDefault(trafficClass, 0L), spacing);
        long room = usage.roomFor(trafficClass, limits, now)
                - unmet.stream().mapToLong(moreUrgent -> moreUrgent.wanted).sum();
        claimant.wanted =
                slowdown.holds(trafficClass, now) ? 0 : (int) Math.max(0, Math.min(claimant.calls.length, room));
        claimants.add(claimant);
        if (claimant.wanted > 0) {
            unmet.add(claimant);
        }
    }

    /** At one call a minute, a pause of the process at the wrong moment would otherwise cost a minute. */
    private void reopenIfLast(Token missed) {
        if (missed.time() == lastToken) {
            nextFree = lastToken;
            claimants.stream()
                    .filter(claimant -> claimant.trafficClass == missed.trafficClass())
                    .forEach(claimant -> claimant.ceilingDue = Math.min(claimant.ceilingDue, lastToken));
        }
    }

    /** Of the classes below their ceilings, the one that has been owed its reserve longest, or else the most urgent. */
    private @Nullable Claimant choose() {
        long time = Math.max(nextFree, now);
        Claimant chosen = null;
        Claimant soonest = null;
        for (Claimant candidate : unmet) {
            if (candidate.ceilingDue > time) {
                if (candidate.ceilingDue <= now + skipReach()
                        && (soonest == null || candidate.ceilingDue < soonest.ceilingDue)) {
                    soonest = candidate;
                }
            } else if (time <= now + reach(candidate, time)
                    && (chosen == null || isOwedSooner(candidate, chosen, time))) {
                chosen = candidate;
            }
        }
        return chosen == null ? soonest : chosen;
    }

    private static boolean isOwedSooner(Claimant candidate, Claimant moreUrgent, long time) {
        return candidate.isOwedAt(time) && (!moreUrgent.isOwedAt(time) || candidate.reserveDue < moreUrgent.reserveDue);
    }

    private void grant(Claimant claimant) {
        long time = Math.max(Math.max(nextFree, now), claimant.ceilingDue);
        int units = claimant.calls[claimant.granted++];
        add(new Token(time, claimant.trafficClass, units, claimant.isOwedAt(time)));
        // Both due times may lag a little, so that a class makes up for tokens that fell between two of its leases.
        if (claimant.share.reserved() > 0) {
            // Capped, so that what a class borrowed while others were idle is not charged to its reserve.
            claimant.reserveDue = Math.min(Math.max(claimant.reserveDue, time - Math.max(spacing, lead)), time)
                    + (long) (units * spacing / claimant.share.reserved());
        }
        if (claimant.share.ceiling() < 1) {
            long earliest = time - Math.max(spacing, RateLimitState.MARGIN);
            if (claimant.trafficClass == TrafficClass.TRANSACTIONAL) {
                fellBelowCeiling |= claimant.ceilingDue < earliest;
                runAtCeiling = claimant.ceilingDue < earliest ? 0 : runAtCeiling + 1;
            }
            claimant.ceilingDue =
                    Math.max(claimant.ceilingDue, earliest) + (long) (units * spacing / claimant.share.ceiling());
        }
        if (claimant.granted == claimant.wanted) {
            unmet.remove(claimant);
        }
    }

    private void add(Token token) {
        tokens.add(token);
        lastToken = token.time();
        nextFree = lastToken + token.units() * spacing;
    }

    private long reach(Claimant claimant, long time) {
        return claimant.isOwedAt(time)
                ? reserveReach()
                : switch (claimant.trafficClass) {
                    case TRANSACTIONAL, LIVE -> 2 * lead;
                    case NORMAL, BACKFILL -> 3 * lead / 2;
                    case BULK, RECONCILE -> lead;
                };
    }

    /** Beyond every class's own, so that a class which is owed a token leases before all others. */
    private long reserveReach() {
        return 5 * lead / 2;
    }

    /** A class at its ceiling skips free tokens only when they are so near that no other class can have wanted them. */
    private long skipReach() {
        return lead / 2;
    }

    /** In the order of their times. */
    List<Token> tokens() {
        return tokens;
    }

    /** The budget with this lease taken. */
    RateLimitState state() {
        AllowanceUsage used = usage;
        var reserveDue = new EnumMap<TrafficClass, Long>(TrafficClass.class);
        var ceilingDue = new EnumMap<TrafficClass, Long>(TrafficClass.class);
        for (Claimant claimant : claimants) {
            reserveDue.put(claimant.trafficClass, claimant.reserveDue);
            ceilingDue.put(claimant.trafficClass, claimant.ceilingDue);
            if (claimant.granted > 0) {
                used = used.plus(
                        claimant.trafficClass, claimant.granted, limits, now, lastToken + RateLimitState.MARGIN);
            }
        }
        return new RateLimitState(lastToken, nextFree, reserveDue, ceilingDue, spacing, slowdown, used);
    }

    /** How many transactional tokens in a row came no slower than the ceiling's pace, given that count before. */
    int runAtCeiling(int before) {
        return fellBelowCeiling ? runAtCeiling : before + runAtCeiling;
    }

    /** When half of the lead is used up. */
    long renewAt() {
        return now + lead / 2;
    }

    /** When a class that got less than it asked for should ask again. Empty if it got all. */
    OptionalLong nextChance(TrafficClass trafficClass) {
        return claimants.stream()
                .filter(claimant -> claimant.trafficClass == trafficClass && claimant.granted < claimant.calls.length)
                .mapToLong(this::nextChance)
                .findFirst();
    }

    private long nextChance(Claimant claimant) {
        if (claimant.granted == claimant.wanted) {
            return now + 100 * MILLISECOND;
        }
        if (claimant.ceilingDue > Math.max(nextFree, now)) {
            // Soon, as another node may take the token that is in its way.
            return Math.max(now + lead / 4, Math.min(claimant.ceilingDue - skipReach(), now + spacing / 2));
        }
        long inTurn = nextFree - reach(claimant, nextFree);
        long forReserve =
                claimant.share.reserved() == 0 ? inTurn : Math.max(nextFree, claimant.reserveDue) - reserveReach();
        return Math.max(renewAt(), Math.min(inTurn, forReserve));
    }
}
