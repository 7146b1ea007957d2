package dev.barid.monitoring;

import static java.util.stream.Collectors.toSet;

import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.DeadLetterOperations;
import dev.barid.operations.LaneStatus;
import dev.barid.operations.LaneStatusReader;
import java.util.List;
import org.springframework.stereotype.Component;

/** Reads the same figures as the console, so that alerts and gauges agree with what operators see. */
@Component
class StatusCollector {
    private final LaneStatusReader lanes;
    private final AccountStatusReader accounts;
    private final DeadLetterOperations deadLetters;

    StatusCollector(LaneStatusReader lanes, AccountStatusReader accounts, DeadLetterOperations deadLetters) {
        this.lanes = lanes;
        this.accounts = accounts;
        this.deadLetters = deadLetters;
    }

    StatusSnapshot collect() {
        List<LaneStatus> statuses = lanes.list();
        return new StatusSnapshot(
                statuses,
                statuses.stream()
                        .filter(lanes::hasSendableWork)
                        .map(LaneStatus::lane)
                        .collect(toSet()),
                accounts.list(),
                deadLetters.count(StatusSnapshot.MAX_DEAD_LETTERS));
    }
}
