package dev.barid.monitoring;

import static java.util.stream.Collectors.toSet;

import dev.barid.operations.AccountStatus;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.LaneStatus;
import dev.barid.operations.LaneStatusReader;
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

    /** Reads the same figures as the console, so that alerts and gauges agree with what operators see. */
    static StatusSnapshot read(LaneStatusReader lanes, AccountStatusReader accounts, int deadLetters) {
        List<LaneStatus> statuses = lanes.list();
        Set<Lane> waiting = statuses.stream()
                .filter(lanes::hasSendableWork)
                .map(LaneStatus::lane)
                .collect(toSet());
        return new StatusSnapshot(statuses, waiting, accounts.list(), deadLetters);
    }

    /** Whether an operator has paused the lane, or all of its work that is ready. */
    boolean isPaused(LaneStatus lane) {
        return lane.paused() || (lane.ready() > 0 && !waiting.contains(lane.lane()));
    }
}
