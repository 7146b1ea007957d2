package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.mustBeZero;

import dev.barid.bench.measure.Arrivals;
import dev.barid.bench.measure.Figure;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.FixedRate;
import dev.barid.bench.rig.HubSetup;
import dev.barid.bench.rig.ResourceUsage;
import dev.barid.bench.rig.Rig;
import dev.barid.simulator.core.faults.Faults;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import tools.jackson.databind.JsonNode;

/** A campaign on a hub that has just started. */
record RunningCampaign(Rig rig, int recipients, Instant start, ResourceUsage before) {
    static final Duration DRAIN_TIMEOUT = Duration.ofMinutes(15);

    static RunningCampaign start(BenchEnvironment environment, HubSetup setup, JsonNode audience, Faults faults)
            throws IOException, InterruptedException {
        return start(startHub(environment, setup, faults), audience);
    }

    static Rig startHub(BenchEnvironment environment, HubSetup setup, Faults faults)
            throws IOException, InterruptedException {
        BareVonageCall.warmUpMock(environment);
        Rig rig = environment.startHub(setup);
        rig.setFaults(faults);
        return rig;
    }

    static RunningCampaign start(Rig rig, JsonNode audience) {
        var campaign = new RunningCampaign(
                rig,
                audience.path("accepted").asInt(),
                Instant.now(),
                rig.environment().usage());
        rig.tenant().campaignTo(audience);
        return campaign;
    }

    boolean isRunning() {
        return unsent() > 0 && Instant.now().isBefore(start.plus(DRAIN_TIMEOUT));
    }

    int unsent() {
        return recipients - rig.environment().recorder().acceptedOfCampaign();
    }

    /** Waits for the campaign's end, and returns what the machine has spent since its start. */
    ResourceUsage await() throws InterruptedException {
        FixedRate.await(() -> !isRunning(), DRAIN_TIMEOUT);
        return rig.environment().usage().since(before);
    }

    /** The messages that the provider took, in the period from the campaign's request to the last of them. */
    Arrivals messages() {
        return rig.since(start)
                .where(call -> call.accepted() && call.ofCampaign())
                .trimmed();
    }

    Figure allSent() {
        return mustBeZero("campaign messages unsent after 15 minutes", unsent());
    }
}
