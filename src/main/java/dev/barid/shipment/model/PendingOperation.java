package dev.barid.shipment.model;

import dev.barid.queue.retry.AttemptCounts;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * An errand that is under way.
 *
 * @param bisectGroup set while a bad record is being looked for: it then travels only with those that have the same
 * @param batch the call that it is in now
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

    PendingOperation since(Instant time) {
        return new PendingOperation(operation, time, dueAt, attempts, bisectGroup, batch);
    }

    PendingOperation dueAt(Instant time) {
        return new PendingOperation(operation, since, time, attempts, bisectGroup, batch);
    }

    PendingOperation withAttempts(AttemptCounts counted) {
        return new PendingOperation(operation, since, dueAt, counted, bisectGroup, batch);
    }

    PendingOperation withBisectGroup(@Nullable UUID others) {
        return new PendingOperation(operation, since, dueAt, attempts, others, batch);
    }

    PendingOperation withBatch(@Nullable UUID call) {
        return new PendingOperation(operation, since, dueAt, attempts, bisectGroup, call);
    }
}
