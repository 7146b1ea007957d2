package dev.barid.shipment.batch;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.provider.tracking.Tracker;
import dev.barid.shipment.Errand;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** What is due on one account in one lane, and how many calls that makes: by records, bytes or waiting time. */
record Demand(List<BatchStore.Due> piles, Tracker tracker) {

    /** For the way through the lane, so that a lone record has left by the end of its wait. */
    private static final Duration HEAD_START = Duration.ofMillis(250);

    static int recordsPerCall(Tracker tracker, Errand errand) {
        return errand == Errand.REGISTER
                ? tracker.rules().mostRecords()
                : Math.max(1, tracker.mostRecords(errand.request()));
    }

    int calls(Instant now) {
        return piles.stream().collect(groupingBy(due -> due.pile().errand())).entrySet().stream()
                .mapToInt(alike -> calls(alike.getKey(), alike.getValue(), now))
                .sum();
    }

    private int calls(Errand errand, List<BatchStore.Due> alike, Instant now) {
        double byRecords = alike.stream().mapToDouble(BatchStore.Due::records).sum() / recordsPerCall(tracker, errand);
        double byBytes = errand == Errand.REGISTER
                ? alike.stream().mapToDouble(BatchStore.Due::bytes).sum()
                        / tracker.rules().mostBytes()
                : 0;
        double batches = Math.max(byRecords, byBytes);
        // Only a registration is worth waiting for company.
        return (int)
                (errand == Errand.REGISTER && now.isBefore(endOfWait()) ? Math.floor(batches) : Math.ceil(batches));
    }

    /** When a batch leaves however few it holds. */
    Instant endOfWait() {
        Instant oldest =
                Collections.min(piles.stream().map(BatchStore.Due::oldest).toList());
        return oldest.plus(tracker.rules().longestWait()).minus(HEAD_START);
    }
}
