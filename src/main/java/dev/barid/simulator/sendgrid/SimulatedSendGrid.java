package dev.barid.simulator.sendgrid;

import dev.barid.simulator.core.SimulatorContext;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.HttpMessageSimulator;
import java.net.URI;
import java.util.Map;

/** The part of {@link SendGridSimulator} that the e-mail tests use. */
public abstract class SimulatedSendGrid extends HttpMessageSimulator<SendGridRequest> {
    SimulatedSendGrid(SimulatorContext context, String path, Map<ForcedOutcome, String> forcedRecipients) {
        super(context, path, forcedRecipients);
    }

    public abstract void postEventsTo(URI webhook);

    public abstract int postBatch(String json);
}
