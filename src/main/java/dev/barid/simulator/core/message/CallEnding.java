package dev.barid.simulator.core.message;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import java.time.Duration;

/** What the caller gets once its message is accepted. */
public enum CallEnding {
    REPLY,
    HANG,
    DROP;

    /** A hang ends some time, or the sockets of callers that gave up would pile up. */
    public static final Duration MAX_HANG = Duration.ofMinutes(10);

    public static CallEnding of(MessageSimulator provider, String recipient, Faults faults) {
        if (recipient.equals(provider.recipientFor(ForcedOutcome.ACCEPT_THEN_DROP))) {
            return DROP;
        }
        return faults.hang() || recipient.equals(provider.recipientFor(ForcedOutcome.ACCEPT_THEN_HANG)) ? HANG : REPLY;
    }

    public int statusSeenByCaller(int success) {
        return this == REPLY ? success : MessageCall.NO_REPLY;
    }
}
