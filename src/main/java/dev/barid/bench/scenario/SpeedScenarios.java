package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.atLeast;
import static dev.barid.bench.measure.Figure.atMost;
import static dev.barid.bench.measure.Figure.mustBeZero;
import static dev.barid.bench.measure.Figure.withoutTarget;
import static java.util.Objects.requireNonNull;

import dev.barid.bench.measure.Arrival;
import dev.barid.bench.measure.Arrivals;
import dev.barid.bench.measure.Figure;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.FixedRate;
import dev.barid.bench.rig.LoadGenerator;
import dev.barid.bench.rig.ResourceUsage;
import dev.barid.bench.rig.Rig;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How fast the hub goes when the provider's limit is out of reach. Keeps figures for later scenarios to compare. */
final class SpeedScenarios {
    private static final Faults NO_RECEIPTS = Faults.NONE.withReceipts(ReceiptMode.NONE);
    private static final Duration DRAIN_TIMEOUT = Duration.ofMinutes(15);
    private static final int CODES_A_SECOND = 50;

    private final int size;
    private final Map<ReferenceClient, Double> references = new LinkedHashMap<>();
    private final Map<Integer, JsonNode> audiences = new HashMap<>();
    private @Nullable Baseline baseline;
    private boolean warm;

    /** The figures of the plain campaign, on an empty database. */
    private record Baseline(double rate, double codeMillis) {}

    private record RunningCampaign(Rig rig, int round, int recipients, Instant start, ResourceUsage before) {
        boolean isRunning() {
            return unsent() > 0 && Instant.now().isBefore(start.plus(DRAIN_TIMEOUT));
        }

        /** Waits for the campaign's end, and returns its calls from its acceptance to its last message. */
        Arrivals await() throws InterruptedException {
            FixedRate.await(() -> !isRunning(), DRAIN_TIMEOUT);
            return rig.since(start)
                    .accepted()
                    .where(call -> call.round() == round)
                    .trimmed();
        }

        List<Figure> costs() {
            return rig.usage()
                    .since(before)
                    .perDelivery(rig.since(start).accepted().count());
        }

        int unsent() {
            return recipients - rig.environment().recorder().accepted(round);
        }

        Figure allSent() {
            return mustBeZero("messages unsent after 15 minutes", unsent());
        }
    }

    SpeedScenarios(int size) {
        this.size = size;
    }

    List<Figure> reference(Rig rig, ReferenceClient reference) throws InterruptedException {
        BenchEnvironment environment = rig.environment();
        rig.setFaults(NO_RECEIPTS);
        try (var call = new BareVonageCall(environment.simulator().url())) {
            reference.loop().run(size / 5, call, environment.database().login());
            environment.recorder().clear();
            ResourceUsage before = rig.usage();
            Instant start = Instant.now();
            reference.loop().run(size, call, environment.database().login());
            ResourceUsage spent = rig.usage().since(before);
            Arrivals arrivals = rig.since(start).accepted().trimmed();
            // These calls are not the hub's, and must not count when its messages are checked next.
            environment.recorder().clear();
            references.put(reference, arrivals.perSecond());
            return List.of(
                    withoutTarget("calls a second", arrivals.perSecond()),
                    withoutTarget(
                            "a call: itself and the simulator, us of a core",
                            spent.bench().toNanos() / 1e3 / size),
                    withoutTarget(
                            "a call: PostgreSQL, us of a core", spent.database().toNanos() / 1e3 / size),
                    mustBeZero("calls lost", size - arrivals.count() + arrivals.duplicates()),
                    mustBeZero("calls doubled", arrivals.duplicates()));
        }
    }

    List<Figure> campaign(Rig rig) throws InterruptedException {
        warmUp(rig);
        RunningCampaign campaign = start(rig, NO_RECEIPTS, size);
        double rate = campaign.await().perSecond();
        var figures = new ArrayList<>(List.of(withoutTarget("deliveries a second", rate)));
        references.forEach(
                (reference, own) -> figures.add(atLeast("times " + reference.name(), rate / own, reference.target())));
        figures.addAll(campaign.costs());
        baseline = new Baseline(rate, codeMillis(rig));
        figures.add(atMost("after it, login code to provider, median, ms", baseline.codeMillis(), 100));
        figures.add(campaign.allSent());
        return figures;
    }

    List<Figure> rest(Rig rig) throws InterruptedException {
        // Lets the vacuum and the JIT compiler finish what the last scenario left.
        rig.watch(30);
        ResourceUsage before = rig.usage();
        double seconds = rig.watch(30).seconds();
        ResourceUsage spent = rig.usage().since(before);
        return List.of(
                atMost("hub and broker, % of a core", spent.hub().toMillis() / 10.0 / seconds, 2),
                withoutTarget("PostgreSQL, % of a core", spent.database().toMillis() / 10.0 / seconds));
    }

    List<Figure> singles(Rig rig) throws InterruptedException {
        warmUp(rig);
        rig.setFaults(NO_RECEIPTS);
        rig.tenant().oneByOne("notice", Duration.ofSeconds(40));
        ResourceUsage before = rig.usage();
        Instant start = Instant.now();
        for (int rate : List.of(400, 700, 1_000)) {
            rig.tenant().paced("notice", 1, rate, made -> made < 10L * rate);
        }
        LoadGenerator.Requests requests = rig.tenant().paced("notice", 1, 1_000, made -> made < 30_000);
        var figures = new ArrayList<>(requests.acceptance().figures("request to its 202", 200));
        figures.add(mustBeZero("requests refused", requests.refused().sum()));
        figures.addAll(rig.awaitArrival(requests.due(), 20).figures("request to provider", 2_000));
        figures.addAll(rig.usage()
                .since(before)
                .perDelivery(rig.since(start).accepted().count()));
        return figures;
    }

    List<Figure> slowProvider(Rig rig) throws InterruptedException {
        warmUp(rig);
        RunningCampaign campaign = start(rig, NO_RECEIPTS.withLatency(Duration.ofMillis(100)), size);
        List<Figure> figures = rateAndCosts(campaign, 0.7);
        figures.add(campaign.allSent());
        return figures;
    }

    List<Figure> isolation(Rig rig) throws InterruptedException, ExecutionException {
        return isolation(rig, NO_RECEIPTS, 250);
    }

    List<Figure> isolationWithRefusals(Rig rig) throws InterruptedException, ExecutionException {
        return isolation(rig, NO_RECEIPTS.withThrottledShare(0.05), 2_000);
    }

    /** The hot tenant asks for 500 bulk messages a second, for as long as the campaign lasts. */
    private List<Figure> isolation(Rig rig, Faults faults, int maxP99) throws InterruptedException, ExecutionException {
        warmUp(rig);
        long urgentBefore = rig.callsIn("sms.transactional");
        RunningCampaign campaign = start(rig, faults, size);
        var hot = new FutureTask<>(() -> rig.otherTenant().paced("offer", 100, 5, made -> campaign.isRunning()));
        new Thread(hot, "hot-tenant").start();
        var figures = new ArrayList<>(codesBeside(campaign, campaign::isRunning, maxP99));
        Map<Long, Instant> ofHotTenant = hot.get().due();
        rig.awaitArrival(ofHotTenant, (int) DRAIN_TIMEOUT.toSeconds());
        Arrivals all = rig.since(campaign.start()).trimmed();
        long urgentCalls = rig.callsIn("sms.transactional") - urgentBefore;
        int codes = all.where(Arrival::loginCode).count();
        figures.addAll(List.of(
                withoutTarget(
                        "deliveries a second, of both tenants", all.accepted().perSecond()),
                atMost("all drained after, s", all.seconds(), (double) DRAIN_TIMEOUT.toSeconds()),
                mustBeZero("messages unsent", rig.missing(ofHotTenant) + campaign.unsent()),
                mustBeZero("other calls in the login codes' lane", urgentCalls - codes)));
        return figures;
    }

    List<Figure> receipts(Rig rig) throws InterruptedException, ExecutionException {
        warmUp(rig);
        LongSupplier delivered = () -> rig.tenant().count("?type=campaign", "DELIVERED");
        long all = delivered.getAsLong() + size / 10;
        RunningCampaign campaign = start(rig, Faults.NONE, size / 10);
        var allDelivered = new FutureTask<>(() -> {
            FixedRate.await(() -> !campaign.isRunning() && delivered.getAsLong() >= all, DRAIN_TIMEOUT);
            return Instant.now();
        });
        new Thread(allDelivered, "receipts").start();
        var figures = new ArrayList<>(codesBeside(campaign, () -> !allDelivered.isDone(), 2_000));
        Arrivals calls = campaign.await();
        var toLastReceipt = new Arrivals(calls.calls(), calls.from(), allDelivered.get());
        figures.addAll(List.of(
                withoutTarget("deliveries a second, to the last hand-over", calls.perSecond()),
                withoutTarget("deliveries a second, to the last DELIVERED", toLastReceipt.perSecond()),
                atMost("last hand-over to last DELIVERED, s", toLastReceipt.seconds() - calls.seconds(), 10),
                mustBeZero("deliveries that are not DELIVERED", all - delivered.getAsLong())));
        figures.addAll(campaign.costs());
        return figures;
    }

    List<Figure> history(Rig rig) throws InterruptedException {
        if (baseline == null) {
            campaign(rig);
        }
        rig.environment().database().addHistory(10 * size);
        Instant tomorrow = Instant.now().plus(Duration.ofDays(1));
        rig.tenant().campaignTo(audienceOf(rig, size), Map.of("schedule_at", tomorrow.toString()));
        RunningCampaign campaign = start(rig, NO_RECEIPTS, size);
        List<Figure> figures = rateAndCosts(campaign, 0.8);
        double maxMillis = 1.2 * requireNonNull(baseline).codeMillis();
        figures.add(atMost("after it, login code to provider, median, ms", codeMillis(rig), maxMillis));
        figures.add(campaign.allSent());
        return figures;
    }

    /** Runs a campaign and login codes once, so that the JIT compiler has seen both. */
    private void warmUp(Rig rig) throws InterruptedException {
        if (!warm) {
            warm = true;
            codeMillis(rig);
            start(rig, NO_RECEIPTS, size / 5).await();
        }
    }

    private RunningCampaign start(Rig rig, Faults faults, int recipients) {
        JsonNode audience = audienceOf(rig, recipients);
        rig.setFaults(faults);
        ResourceUsage before = rig.usage();
        Instant start = Instant.now();
        return new RunningCampaign(rig, rig.tenant().campaignTo(audience, Map.of()), recipients, start, before);
    }

    private JsonNode audienceOf(Rig rig, int rows) {
        return audiences.computeIfAbsent(rows, any -> rig.tenant().upload(rows).join());
    }

    /** Waits for the campaign's end. Its rate must reach {@code minOfBaseline} times the plain campaign's, if that has run. */
    private List<Figure> rateAndCosts(RunningCampaign campaign, double minOfBaseline) throws InterruptedException {
        double rate = campaign.await().perSecond();
        var figures = new ArrayList<>(List.of(withoutTarget("deliveries a second", rate)));
        if (baseline != null) {
            figures.add(atLeast("times campaign", rate / baseline.rate(), minOfBaseline));
        }
        figures.addAll(campaign.costs());
        return figures;
    }

    private static List<Figure> codesBeside(RunningCampaign campaign, BooleanSupplier keepGoing, int maxP99)
            throws InterruptedException {
        Rig rig = campaign.rig();
        Map<Long, Instant> codes = rig.tenant()
                .paced("code", 1, CODES_A_SECOND, made -> keepGoing.getAsBoolean())
                .due();
        return rig.awaitArrival(codes, 30).figures("login code to provider", maxP99);
    }

    private static double codeMillis(Rig rig) throws InterruptedException {
        rig.setFaults(NO_RECEIPTS);
        rig.tenant().sendLoginCodes(CODES_A_SECOND, 5);
        return rig.awaitArrival(rig.tenant().sendLoginCodes(CODES_A_SECOND, 10), 10)
                .millisAt(50);
    }
}
