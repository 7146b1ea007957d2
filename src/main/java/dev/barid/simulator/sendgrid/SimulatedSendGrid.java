package dev.barid.simulator.sendgrid;

import dev.barid.simulator.core.message.MessageSimulator;
import java.net.URI;

/** SendGridProvider's events go to one URL for the whole account, which no request names. */
public interface SimulatedSendGrid extends MessageSimulator {
    /**
     * Until this is called no events are posted. It outlives a reset.
     *
     * @throws IllegalArgumentException when the URL is not on loopback
     */
    void postEventsTo(URI webhook);

    /** Signs and posts any batch, once and whatever the faults, and returns the HTTP status of the answer. */
    int postBatch(String json);
}
