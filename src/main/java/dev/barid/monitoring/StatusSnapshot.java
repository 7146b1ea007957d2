package dev.barid.monitoring;

import dev.barid.operations.AccountStatus;
import dev.barid.operations.LaneStatus;
import dev.barid.queue.Lane;
import java.util.List;
import java.util.Set;

/**
 * The installation's status, as one node read it.
 *
 * @param waiting the lanes with work that is ready and that no operator has paused
 */
record StatusSnapshot(List<LaneStatus> lanes, Set<Lane> waiting, List<AccountStatus> accounts, int deadLetters) {
    /** The limit for each kind of work, which keeps a check cheap however many dead letters there are. */
    static final int MAX_DEAD_LETTERS = 1_000;
}
