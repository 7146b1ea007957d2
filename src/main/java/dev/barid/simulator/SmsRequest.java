package dev.barid.simulator;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A request to send an SMS, in whichever wire format it came. */
interface SmsRequest {
    /** With its plus, if it is a well-formed number. */
    String to();

    Call asCall(Instant at, int status, @Nullable String acceptedAs);
}
