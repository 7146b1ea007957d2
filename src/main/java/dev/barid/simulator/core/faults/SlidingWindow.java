package dev.barid.simulator.core.faults;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;

/** A rate limit over the last second. A limit of 0 admits every call and counts none. */
public final class SlidingWindow {
    private static final Duration SPAN = Duration.ofSeconds(1);

    /** @param resetsAt when the oldest call leaves the window */
    public record WindowState(int limit, int remaining, Instant resetsAt) {}

    private final Deque<Instant> admitted = new ArrayDeque<>();

    boolean tryAcquire(Instant now, int limit) {
        if (limit == 0) {
            return true;
        }
        if (stateAt(now, limit).remaining() == 0) {
            return false;
        }
        admitted.addLast(now);
        return true;
    }

    WindowState stateAt(Instant now, int limit) {
        Instant start = now.minus(SPAN);
        while (!admitted.isEmpty() && !admitted.getFirst().isAfter(start)) {
            admitted.removeFirst();
        }
        Instant oldest = admitted.isEmpty() ? now : admitted.getFirst();
        return new WindowState(limit, Math.max(0, limit - admitted.size()), oldest.plus(SPAN));
    }
}
