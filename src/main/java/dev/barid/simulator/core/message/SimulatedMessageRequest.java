package dev.barid.simulator.core.message;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request to send an SMS or a mail, in whichever wire format it came. */
public interface SimulatedMessageRequest {
    /** The recipient. A well-formed phone number has its plus. */
    String to();

    /** @param id of the message, or null if it was refused */
    MessageCall asCall(Instant at, int status, @Nullable String id);

    /** The log has a call for each recipient of a request. */
    default List<MessageCall> asCalls(Instant at, int status, @Nullable String id) {
        return List.of(asCall(at, status, id));
    }
}
