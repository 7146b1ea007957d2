package dev.barid.simulator;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A request to send an SMS or a mail, in whichever wire format it came. */
interface MessageRequest {
    /** A well-formed phone number has its plus. */
    String to();

    Call asCall(Instant at, int status, @Nullable String acceptedAs);
}
