package dev.barid.queue;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import java.time.Instant;
import java.util.Optional;

/** Claimed work: one call to make. */
public interface Job {
    AttemptId attempt();

    String tenant();

    CallOutcome call(CallGate gate);

    /** What the id of its work is called in the log. */
    default String idName() {
        return "work_id";
    }

    default int items() {
        return 1;
    }

    /** Where the time from then until the call is worth a figure. */
    default Optional<Instant> requestedAt() {
        return Optional.empty();
    }
}
