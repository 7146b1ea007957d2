package dev.barid.monitoring;

import dev.barid.operations.AccountStatusReader.AccountStatus;
import dev.barid.operations.LaneStatusReader.LaneStatus;
import dev.barid.queue.Lane;
import java.util.List;
import java.util.Set;

/**
 * How the installation stands, as one node finds it.
 *
 * @param waiting the lanes with work that is ready and that no operator holds back
 */
record StatusSnapshot(List<LaneStatus> lanes, Set<Lane> waiting, List<AccountStatus> accounts, int deadLetters) {
    /** Of each kind of work, so that a survey costs little however many there are. */
    static final int MOST_DEAD_LETTERS = 1_000;
}
