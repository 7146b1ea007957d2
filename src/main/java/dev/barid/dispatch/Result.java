package dev.barid.dispatch;

import dev.barid.provider.AttemptId;
import dev.barid.provider.CallOutcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How the call of a {@link Job} ended.
 *
 * @param job null if it was another node's, which went silent
 */
public record Result(
        Release release,
        AttemptId attempt,
        @Nullable Job job,
        Instant startedAt,
        Instant endedAt,
        CallOutcome outcome) {}
