package dev.barid.simulator.core.message;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A request to send an SMS or a mail, in whichever wire format it came. */
public interface SimulatedMessageRequest {
    /** The recipient. A well-formed phone number has its plus. */
    String to();

    MessageCall asCall(Instant at, int status, @Nullable String acceptedAs);
}
