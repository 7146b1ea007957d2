package dev.barid.shipment.model;

import dev.barid.queue.retry.AttemptCounts;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The next provider call of a parcel, which is waiting or in flight.
 *
 * @param bisectGroup set while batches are halved to find a bad record: the parcel is sent only with its group
 * @param batch the batch that the parcel is in, or null while it waits
 */
public record PendingOperation(
        ParcelOperation operation,
        Instant since,
        Instant dueAt,
        AttemptCounts attempts,
        @Nullable UUID bisectGroup,
        @Nullable UUID batch) {

    static PendingOperation begin(ParcelOperation operation, Instant now) {
        return new PendingOperation(operation, now, now, AttemptCounts.NONE, null, null);
    }

    PendingOperation withOperation(ParcelOperation next) {
        return new PendingOperation(next, since, dueAt, attempts, bisectGroup, batch);
    }

    PendingOperation withSince(Instant time) {
        return new PendingOperation(operation, time, dueAt, attempts, bisectGroup, batch);
    }

    PendingOperation withDueAt(Instant time) {
        return new PendingOperation(operation, since, time, attempts, bisectGroup, batch);
    }

    PendingOperation withAttempts(AttemptCounts counts) {
        return new PendingOperation(operation, since, dueAt, counts, bisectGroup, batch);
    }

    /** Leaves the batch, with its call counted. */
    PendingOperation afterCall(@Nullable UUID nextBisectGroup) {
        return new PendingOperation(operation, since, dueAt, attempts.plusCalls(1), nextBisectGroup, null);
    }

    PendingOperation withBatch(@Nullable UUID id) {
        return new PendingOperation(operation, since, dueAt, attempts, bisectGroup, id);
    }
}
