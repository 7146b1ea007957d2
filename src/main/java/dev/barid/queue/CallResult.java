package dev.barid.queue;

import dev.barid.provider.spi.CallOutcome;
import java.time.Instant;

/** How the call of a {@link Job} ended. */
public record CallResult(Job job, Lease lease, boolean probe, Instant endedAt, CallOutcome outcome) {}
