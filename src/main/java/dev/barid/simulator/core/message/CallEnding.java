package dev.barid.simulator.core.message;

/** How a call ends after its message is accepted: with a reply, with silence, or with a closed connection. */
public enum CallEnding {
    REPLY,
    HANG,
    DROP;

    public int statusSeenByCaller(int success) {
        return this == REPLY ? success : MessageCall.NO_REPLY;
    }
}
