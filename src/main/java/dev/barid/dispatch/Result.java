package dev.barid.dispatch;

import dev.barid.provider.AttemptId;
import dev.barid.provider.CallOutcome;
import java.time.Instant;

/** How the call of a {@link Job} ended. */
public record Result(Release release, AttemptId attempt, Instant startedAt, Instant endedAt, CallOutcome outcome) {}
