package dev.barid.dispatch;

import dev.barid.provider.AttemptId;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;
import java.time.Instant;
import java.util.Optional;

/** Claimed work: one call to make. */
public interface Job {
    AttemptId attempt();

    String tenant();

    CallOutcome call(Departure departure);

    /** What the id of its work is called in the log. */
    default String idName() {
        return "work_id";
    }

    default int items() {
        return 1;
    }

    /** Where the time from then until the call is worth a figure. */
    default Optional<Instant> askedAt() {
        return Optional.empty();
    }
}
