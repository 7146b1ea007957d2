package dev.barid.queue;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How the call of a {@link Job} ended.
 *
 * @param job null if it was another node's, which went silent
 */
public record CallResult(
        LaneMessage release,
        AttemptId attempt,
        @Nullable Job job,
        Instant startedAt,
        Instant endedAt,
        CallOutcome outcome) {}
