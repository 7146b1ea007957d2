package dev.barid.ratelimit;

import dev.barid.infra.input.Rate;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Tells a provider's real limit from stray 429s. Slowing down for every one would cost most of the throughput, so it
 * takes over a tenth of recent replies, or five in a row, or one at a rate so low that none is stray.
 */
final class ThrottleDetector {
    /** Enough that a provider which refuses one call in twenty seldom seems to refuse one in ten. */
    private static final int FEWEST_RECENT = 200;

    private static final int IN_A_ROW = 5;
    private static final double LOW_RATE = 5;
    private static final Duration SHORTEST_HOLD_WHEN_ALL_REFUSED = Duration.ofSeconds(1);

    /** @param keep the part of the present rate to keep */
    record RealLimit(double keep, Duration hold) {}

    private final Rate rate;
    private final int recentReplies;
    /** When each call of the last window was let through. */
    private final Deque<Long> passed = new ArrayDeque<>();
    /** The numbers of the recent replies that were refusals. */
    private final Deque<Long> refused = new ArrayDeque<>();

    private long replies;
    private int inARow;

    ThrottleDetector(Rate rate) {
        this.rate = rate;
        // At a high rate "seldom" comes round every few seconds, so half a second of replies counts as recent.
        this.recentReplies = (int) Math.max(FEWEST_RECENT, rate.perSecond() / 2);
    }

    synchronized void passed(long now) {
        replies++;
        inARow = 0;
        passed.addLast(now);
        forgetOld(now);
    }

    /** @param presentLimit the calls that this node may now make in a window */
    synchronized Optional<RealLimit> refused(Duration retryAfter, double presentLimit, long now) {
        refused.addLast(++replies);
        inARow++;
        forgetOld(now);
        // Refusals are reported in batches, so on a busy account a run must be longer than a second's stray ones.
        double run = Math.max(IN_A_ROW, passed.size() / 20.0 / rate.window().toSeconds());
        if (refused.size() * 10 <= recentReplies && inARow < run && rate.perSecond() > LOW_RATE) {
            return Optional.empty();
        }
        double refusedShare = (double) refused.size() / Math.min(replies, recentReplies);
        refused.clear();
        replies = 0;
        inARow = 0;
        if (passed.isEmpty()) {
            // Refusing everything says nothing of a rate, and a slow recovery would then hold up transactional work.
            return Optional.of(new RealLimit(1, Collections.max(List.of(retryAfter, SHORTEST_HOLD_WHEN_ALL_REFUSED))));
        }
        // What the provider let through in the last window is its limit, unless we asked for less: so at most halve.
        return Optional.of(new RealLimit(
                Math.max(0.5, Math.min(1 - refusedShare, passed.size() / presentLimit)), retryAfter));
    }

    private void forgetOld(long now) {
        while (!passed.isEmpty() && passed.getFirst() < now - rate.window().toNanos()) {
            passed.removeFirst();
        }
        while (!refused.isEmpty() && refused.getFirst() <= replies - recentReplies) {
            refused.removeFirst();
        }
    }
}
