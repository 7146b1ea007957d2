package dev.barid.simulator.core.message;

import dev.barid.simulator.core.http.SimulatedReply;

/** How a call ends after its message is accepted: with a reply, with silence, or with a closed connection. */
public enum CallEnding {
    REPLY,
    HANG,
    DROP;

    public int statusSeenByCaller(int success) {
        return this == REPLY ? success : SimulatedReply.NO_STATUS;
    }
}
