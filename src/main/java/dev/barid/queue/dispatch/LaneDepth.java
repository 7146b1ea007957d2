package dev.barid.queue.dispatch;

/**
 * How much of one account's work a lane holds: about a quarter of a second, in a few sets. The broker is first in,
 * first out, so whatever is in a lane can no longer be passed.
 */
public record LaneDepth(int sets, int setSize) {
    /** A node has this many consumers for each account of a lane, so a stalled account cannot take another's. */
    public static final int SETS_A_NODE = 3;

    private static final double SECONDS_OF_WORK = 0.25;
    private static final int LARGEST_SET = 500;

    static LaneDepth of(double perSecond, int nodes) {
        int calls = (int) Math.max(2, Math.ceil(perSecond * SECONDS_OF_WORK));
        int sets = Math.min(calls, SETS_A_NODE * nodes);
        return new LaneDepth(sets, Math.min(LARGEST_SET, (calls + sets - 1) / sets));
    }
}
