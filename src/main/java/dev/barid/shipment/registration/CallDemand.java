package dev.barid.shipment.registration;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.shipment.model.ParcelOperation;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** What is due on one account in one lane, and how many calls that makes: by records, bytes or waiting time. */
record CallDemand(List<BatchStore.Due> backlogs, Tracker tracker) {

    /** For the way through the lane, so that a lone record has left by the end of its wait. */
    private static final Duration HEAD_START = Duration.ofMillis(250);

    static int recordsPerCall(Tracker tracker, ParcelOperation operation) {
        return operation == ParcelOperation.REGISTER
                ? tracker.rules().maxRecords()
                : Math.max(1, tracker.maxRecords(operation.request()));
    }

    int calls(Instant now) {
        return backlogs.stream().collect(groupingBy(due -> due.backlog().operation())).entrySet().stream()
                .mapToInt(alike -> calls(alike.getKey(), alike.getValue(), now))
                .sum();
    }

    private int calls(ParcelOperation operation, List<BatchStore.Due> due, Instant now) {
        double byRecords = due.stream().mapToDouble(BatchStore.Due::records).sum() / recordsPerCall(tracker, operation);
        double byBytes = operation == ParcelOperation.REGISTER
                ? due.stream().mapToDouble(BatchStore.Due::bytes).sum()
                        / tracker.rules().maxBytes()
                : 0;
        double batches = Math.max(byRecords, byBytes);
        // Only a registration is worth waiting for company.
        return (int)
                (operation == ParcelOperation.REGISTER && now.isBefore(endOfWait())
                        ? Math.floor(batches)
                        : Math.ceil(batches));
    }

    /** When a batch leaves however few it holds. */
    Instant endOfWait() {
        Instant oldest =
                Collections.min(backlogs.stream().map(BatchStore.Due::oldest).toList());
        return oldest.plus(tracker.rules().maxWait()).minus(HEAD_START);
    }
}
