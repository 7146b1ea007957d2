package dev.barid.queue;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What a consumer does for one message of its lane: batch after batch, until the lane is empty or a second has passed.
 * It then leaves the rest to whichever consumer is free, so that nodes share a lane and a route can stop.
 */
public final class LaneRun {
    private static final Duration LONGEST = Duration.ofSeconds(1);

    /** How long a consumer stays for more work, which then needs no trip through the broker. */
    private static final Duration IDLE = Duration.ofMillis(30);

    /** Work that another node adds wakes no consumer that is at work, so one that waits for an account looks again. */
    private static final Duration LONGEST_WAIT_FOR_ROOM = Duration.ofMillis(100);

    /** A steady stream would otherwise pay a batch's round trips for each row. A lone row is not delayed. */
    private static final Duration LINGER = Duration.ofMillis(40);

    /** What a batch has left in the lane. */
    public enum Left {
        NOTHING,
        /** Work whose account has no room for it now. */
        THROTTLED,
        /** Work that waits for call slots. Those come free in batches, so the lane need not linger too. */
        SHORT_OF_SLOTS,
        /** Perhaps a little. */
        SOME,
        MORE
    }

    private final Lane lane;
    private final Wakeups.Signal signal;
    private final long endsAt = System.nanoTime() + LONGEST.toNanos();
    private long batchBeganAt;
    private @Nullable Left left;
    private boolean unfinished;
    private boolean calledOthers;

    LaneRun(Lane lane, Wakeups.Signal signal) {
        this.lane = lane;
        this.signal = signal;
        signal.enter();
    }

    public Lane lane() {
        return lane;
    }

    /** Of several reports on one batch, that of the most work counts. */
    public void finishedBatch(Left inLane) {
        left = left == null || inLane.compareTo(left) > 0 ? inLane : left;
    }

    /** Waits until another batch is worth taking. False if the run is over. */
    public boolean awaitNextBatch() throws InterruptedException {
        if (left != null && !awaitWork(left)) {
            return false;
        }
        unfinished = System.nanoTime() - endsAt > 0;
        if (!unfinished) {
            signal.clear();
            batchBeganAt = System.nanoTime();
            left = Left.NOTHING;
        }
        return !unfinished;
    }

    private boolean awaitWork(Left inLane) throws InterruptedException {
        if (inLane == Left.MORE) {
            if (!calledOthers) {
                calledOthers = true;
                signal.callOthers();
            }
            return true;
        }
        boolean waitsForRoom = inLane == Left.THROTTLED || inLane == Left.SHORT_OF_SLOTS;
        boolean woken = inLane == Left.SOME || signal.await(waitsForRoom ? LONGEST_WAIT_FOR_ROOM : IDLE);
        if (woken && inLane != Left.SHORT_OF_SLOTS) {
            TimeUnit.NANOSECONDS.sleep(batchBeganAt + LINGER.toNanos() - System.nanoTime());
        }
        return woken || waitsForRoom;
    }

    /** After a failure, the next poll wakes the lane again. */
    public void end() {
        signal.leave(unfinished);
    }
}
