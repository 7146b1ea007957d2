package dev.barid.simulator;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/** The calls let in during the last second. A limit of 0 lets in all and counts none. */
final class SlidingWindow {
    private static final Duration SPAN = Duration.ofSeconds(1);

    /** @param growsAt when the oldest call leaves the window */
    record Room(int limit, int left, Instant growsAt) {}

    private final Deque<Instant> letIn = new ArrayDeque<>();

    boolean takePlace(Instant now, int limit) {
        if (limit == 0) {
            return true;
        }
        if (roomAt(now, limit).left() == 0) {
            return false;
        }
        letIn.addLast(now);
        return true;
    }

    Room roomAt(Instant now, int limit) {
        Instant start = now.minus(SPAN);
        while (!letIn.isEmpty() && !letIn.getFirst().isAfter(start)) {
            letIn.removeFirst();
        }
        Instant oldest = letIn.isEmpty() ? now : letIn.getFirst();
        return new Room(limit, Math.max(0, limit - letIn.size()), oldest.plus(SPAN));
    }
}
