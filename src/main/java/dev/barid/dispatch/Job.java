package dev.barid.dispatch;

import dev.barid.provider.AttemptId;
import dev.barid.provider.CallOutcome;
import dev.barid.provider.Departure;

/** Claimed work: one call to make. */
public interface Job {
    AttemptId attempt();

    String tenant();

    CallOutcome call(Departure departure);
}
