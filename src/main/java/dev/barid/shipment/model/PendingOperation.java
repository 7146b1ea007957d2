package dev.barid.shipment.model;

import dev.barid.queue.retry.AttemptCounts;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The next provider call of a parcel, which is waiting or in flight.
 *
 * @param bisectGroup set while batches are halved to find a bad record: the parcel is sent only with its group
 */
public record PendingOperation(
        ParcelOperation operation,
        Instant since,
        Instant dueAt,
        AttemptCounts attempts,
        @Nullable UUID bisectGroup,
        boolean inFlight) {

    static PendingOperation begin(ParcelOperation operation, Instant now) {
        return new PendingOperation(operation, now, now, AttemptCounts.NONE, null, false);
    }

    PendingOperation withOperation(ParcelOperation next) {
        return new PendingOperation(next, since, dueAt, attempts, bisectGroup, inFlight);
    }

    PendingOperation withSince(Instant time) {
        return new PendingOperation(operation, time, dueAt, attempts, bisectGroup, inFlight);
    }

    PendingOperation withDueAt(Instant time) {
        return new PendingOperation(operation, since, time, attempts, bisectGroup, inFlight);
    }

    PendingOperation withAttempts(AttemptCounts counts) {
        return new PendingOperation(operation, since, dueAt, counts, bisectGroup, inFlight);
    }

    /** Leaves the batch, with its call counted. */
    PendingOperation afterCall(@Nullable UUID nextBisectGroup) {
        return new PendingOperation(operation, since, dueAt, attempts.plusCalls(1), nextBisectGroup, false);
    }

    PendingOperation withInFlight(boolean inACall) {
        return new PendingOperation(operation, since, dueAt, attempts, bisectGroup, inACall);
    }
}
