package dev.barid.shipment.registration;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.provider.spi.tracking.Tracker;
import dev.barid.shipment.model.ParcelOperation;
import dev.barid.shipment.registration.BatchStore.DueWork;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Works out how many calls the due parcels of one account and lane need, by records, bytes and waiting time. */
record CallDemand(List<DueWork> backlogs, Tracker tracker) {

    /** Allows for the trip through the lane, so that a lone record is sent by the end of its wait. */
    private static final Duration HEAD_START = Duration.ofMillis(250);

    static int recordsPerCall(Tracker tracker, ParcelOperation operation) {
        return operation == ParcelOperation.REGISTER
                ? tracker.rules().maxRecords()
                : Math.max(1, tracker.maxRecords(operation.request()));
    }

    int calls(Instant now) {
        return backlogs.stream().collect(groupingBy(due -> due.backlog().operation())).entrySet().stream()
                .mapToInt(group -> calls(group.getKey(), group.getValue(), now))
                .sum();
    }

    private int calls(ParcelOperation operation, List<DueWork> due, Instant now) {
        double byRecords = due.stream().mapToDouble(DueWork::records).sum() / recordsPerCall(tracker, operation);
        double byBytes = operation == ParcelOperation.REGISTER
                ? due.stream().mapToDouble(DueWork::bytes).sum()
                        / tracker.rules().maxBytes()
                : 0;
        double batches = Math.max(byRecords, byBytes);
        // Only registrations wait for their batch to fill.
        return (int)
                (operation == ParcelOperation.REGISTER && now.isBefore(endOfWait())
                        ? Math.floor(batches)
                        : Math.ceil(batches));
    }

    /** Returns the time at which a batch is sent even if it is not full. */
    Instant endOfWait() {
        Instant oldest = Collections.min(backlogs.stream().map(DueWork::oldest).toList());
        return oldest.plus(tracker.rules().maxWait()).minus(HEAD_START);
    }
}
