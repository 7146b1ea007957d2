package dev.barid.simulator;

import java.time.Duration;

/** What the caller gets once its message is accepted. */
enum Ending {
    REPLY,
    HANG,
    DROP;

    /** A hang ends some time, or the sockets of callers that gave up would pile up. */
    static final Duration LONGEST_HANG = Duration.ofMinutes(10);

    static Ending of(SimulatedProvider provider, String recipient, Faults faults) {
        if (recipient.equals(provider.recipientFor(Forced.ACCEPT_THEN_DROP))) {
            return DROP;
        }
        return faults.hang() || recipient.equals(provider.recipientFor(Forced.ACCEPT_THEN_HANG)) ? HANG : REPLY;
    }

    int statusSeenByCaller(int success) {
        return this == REPLY ? success : Call.NO_REPLY;
    }
}
