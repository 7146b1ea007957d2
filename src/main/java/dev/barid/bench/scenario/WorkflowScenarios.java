package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.atLeast;
import static dev.barid.bench.measure.Figure.atMost;
import static dev.barid.bench.measure.Figure.mustBeZero;
import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.measure.Latencies;
import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.BenchHome;
import dev.barid.bench.rig.HubSetup;
import dev.barid.bench.rig.LoadGenerator;
import dev.barid.bench.rig.ResourceUsage;
import dev.barid.bench.rig.Rig;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What digests, topics and waiting runs cost, beside the plain requests and campaigns that they are compared with. */
final class WorkflowScenarios {
    private static final Duration TIMEOUT = RunningCampaign.DRAIN_TIMEOUT;
    private static final int DIGESTS = 500;
    private static final int IDLE_SECONDS = 20;

    /** Percentages of a core, and a login code's way to the provider. */
    private record Quiet(double hub, double database, Latencies codes) {}

    private final int size;
    private final Rates rates;

    WorkflowScenarios(int size, Rates rates) {
        this.size = size;
        this.rates = rates;
    }

    /** As in {@code singles}, half as many requests warm the hub up first. */
    List<Figure> digests(BenchEnvironment environment) throws IOException, InterruptedException {
        Rig rig = RequestScenarios.start(environment);
        rig.tenant().eventsFor(DIGESTS, size / 10, TIMEOUT);
        rig.awaitAllAcknowledged(TIMEOUT);
        long before = environment.database().countRuns("DIGESTED");

        int events = size / 5;
        Instant start = Instant.now();
        LoadGenerator.Requests requests = rig.tenant().eventsFor(DIGESTS, events, TIMEOUT);
        Instant taken = Instant.now();
        rig.awaitAllAcknowledged(TIMEOUT);
        Duration collecting = Duration.between(taken.plus(BenchHome.DIGEST_WINDOW), Instant.now());

        double rate = events * 1e3 / Duration.between(start, taken).toMillis();
        var figures = new ArrayList<>(List.of(withoutTarget("events taken a second", rate)));
        figures.addAll(rates.times("singles", rate, 1));
        figures.addAll(List.of(
                withoutTarget("requests refused", (double) requests.refused().sum()),
                withoutTarget("from the windows' end to the last digest, s", collecting.toMillis() / 1e3),
                atLeast("events in digests", (double) (environment.database().countRuns("DIGESTED") - before), events),
                mustBeZero("events left waiting", environment.database().countRuns("WAITING"))));
        return figures;
    }

    List<Figure> topic(BenchEnvironment environment) throws IOException, InterruptedException {
        environment.startHelperHub().tenant().fillTopic(size);
        environment.stopHub();
        Rig rig = RunningCampaign.startHub(
                environment, HubSetup.of(BenchAccount.MOCK_SMS), Faults.NONE.withReceipts(ReceiptMode.NONE));
        var campaign = new RunningCampaign(rig, size, Instant.now(), environment.usage());
        rig.tenant().campaignToTopic(size);
        ResourceUsage spent = campaign.await();

        double rate = campaign.messages().perSecond();
        var figures = new ArrayList<>(List.of(withoutTarget("deliveries a second", rate)));
        figures.addAll(rates.times("campaign", rate, 0.8));
        figures.addAll(spent.perDelivery(size));
        figures.add(campaign.allSent());
        return figures;
    }

    /** Each run comes in a request of its own. The limits allow for the noise between two readings of one hub. */
    List<Figure> waitingRuns(BenchEnvironment environment) throws IOException, InterruptedException {
        Rig rig = RequestScenarios.start(environment);
        Quiet before = measureQuiet(rig);
        Instant start = Instant.now();
        rig.tenant().owingNothing().flatOut("reminder", size, TIMEOUT);
        double rate = size * 1e3 / Duration.between(start, Instant.now()).toMillis();
        Quiet after = measureQuiet(rig);
        return List.of(
                withoutTarget("runs started a second", rate),
                atLeast("runs waiting", (double) environment.database().countRuns("WAITING"), size),
                withoutTarget(
                        "with none: login code to provider, median, ms",
                        before.codes().millisAt(50)),
                atMost(
                        "with all: login code to provider, median, ms",
                        after.codes().millisAt(50),
                        before.codes().millisAt(50) + 5),
                withoutTarget("with none: idle hub and broker, % of a core", before.hub()),
                atMost("with all: idle hub and broker, % of a core", after.hub(), before.hub() + 0.5),
                withoutTarget("with none: idle PostgreSQL, % of a core", before.database()),
                atMost("with all: idle PostgreSQL, % of a core", after.database(), before.database() + 0.5));
    }

    private static Quiet measureQuiet(Rig rig) throws InterruptedException {
        Latencies codes = rig.awaitArrival(rig.tenant().sendLoginCodes(50, 10), 10);
        // Lets the JIT compiler and the vacuum finish what the load has left.
        rig.watch(IDLE_SECONDS);
        rig.environment().database().checkpoint();
        ResourceUsage before = rig.environment().usage();
        double seconds = rig.watch(IDLE_SECONDS).seconds();
        ResourceUsage spent = rig.environment().usage().since(before);
        return new Quiet(
                spent.hub().toMillis() / 10.0 / seconds, spent.database().toMillis() / 10.0 / seconds, codes);
    }
}
