package dev.barid.delivery;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.queue.Lease;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a call ended for one delivery.
 *
 * @param contentHash of what was sent, if that may have arrived and the provider gave it no id
 */
record AttemptResult(
        AttemptId attempt,
        Lease lease,
        boolean probe,
        Instant endedAt,
        CallOutcome outcome,
        @Nullable String contentHash) {}
