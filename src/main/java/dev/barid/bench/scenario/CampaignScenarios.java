package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.atMost;
import static dev.barid.bench.measure.Figure.mustBeZero;
import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Arrival;
import dev.barid.bench.measure.Arrivals;
import dev.barid.bench.measure.Figure;
import dev.barid.bench.measure.Latencies;
import dev.barid.bench.mock.MockReceipts;
import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.FixedRate;
import dev.barid.bench.rig.HistoryFiller;
import dev.barid.bench.rig.HubSetup;
import dev.barid.bench.rig.ResourceUsage;
import dev.barid.bench.rig.Rig;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import tools.jackson.databind.JsonNode;

/** How fast a cold hub sends a campaign when the provider's limit is out of reach. */
final class CampaignScenarios {
    private static final Faults NO_RECEIPTS = Faults.NONE.withReceipts(ReceiptMode.NONE);
    private static final HubSetup SMS = HubSetup.of(BenchAccount.MOCK_SMS);
    private static final String PLAIN = "campaign";
    private static final int CODES_A_SECOND = 50;

    private final int size;
    private final Rates rates;

    CampaignScenarios(int size, Rates rates) {
        this.size = size;
        this.rates = rates;
    }

    List<Figure> plain(BenchEnvironment environment) throws IOException, InterruptedException {
        RunningCampaign campaign = start(environment, SMS, NO_RECEIPTS);
        ResourceUsage spent = campaign.await();
        double rate = campaign.messages().perSecond();
        rates.put(PLAIN, rate);
        var figures = new ArrayList<>(List.of(withoutTarget("deliveries a second", rate)));
        figures.addAll(rates.times("db-scheduler", rate, 2));
        figures.addAll(rates.times("ceiling", rate, 0.36));
        double any = Double.POSITIVE_INFINITY;
        figures.addAll(
                spent.isSharded() ? spent.perDelivery(size, 30, any, any) : spent.perDelivery(size, 50, 1_500, 600));
        figures.addAll(campaign.rig().serialStages(size));
        figures.add(codesAfter(campaign));
        figures.add(campaign.allSent());
        return figures;
    }

    List<Figure> slowProvider(BenchEnvironment environment) throws IOException, InterruptedException {
        return compared(start(environment, SMS, NO_RECEIPTS.withLatency(Duration.ofMillis(100))), PLAIN, 0.7);
    }

    List<Figure> afterAYear(BenchEnvironment environment) throws IOException, InterruptedException {
        JsonNode audience = environment.importAudience(size);
        HistoryFiller.in(environment).fillPastDays(365, size / 1_000);
        return onHistory(environment, new HubSetup(BenchAccount.MOCK_SMS, "barid.retention.keep: 366d", 0), audience);
    }

    List<Figure> lateInTheDay(BenchEnvironment environment) throws IOException, InterruptedException {
        JsonNode audience = environment.importAudience(size);
        HistoryFiller.in(environment).fillToday(9L * size);
        return onHistory(environment, SMS, audience);
    }

    private List<Figure> onHistory(BenchEnvironment environment, HubSetup setup, JsonNode audience)
            throws IOException, InterruptedException {
        RunningCampaign campaign = RunningCampaign.start(environment, setup, audience, NO_RECEIPTS);
        List<Figure> figures = compared(campaign, PLAIN, 0.7);
        figures.add(codesAfter(campaign));
        return figures;
    }

    List<Figure> smtp(BenchEnvironment environment) throws IOException, InterruptedException {
        RunningCampaign campaign = start(environment, HubSetup.of(BenchAccount.MOCK_SMTP), NO_RECEIPTS);
        return compared(campaign, "smtp-ceiling", Double.NEGATIVE_INFINITY);
    }

    List<Figure> sendGrid(BenchEnvironment environment) throws IOException, InterruptedException {
        return compared(start(environment, HubSetup.of(BenchAccount.MOCK_SENDGRID), NO_RECEIPTS), PLAIN, 1.5);
    }

    List<Figure> ses(BenchEnvironment environment) throws IOException, InterruptedException {
        return compared(start(environment, HubSetup.of(BenchAccount.MOCK_SES), NO_RECEIPTS), PLAIN, 1);
    }

    List<Figure> smpp(BenchEnvironment environment) throws IOException, InterruptedException {
        return compared(start(environment, HubSetup.of(BenchAccount.MOCK_SMPP), NO_RECEIPTS), PLAIN, 1);
    }

    List<Figure> receipts(BenchEnvironment environment) throws IOException, InterruptedException {
        RunningCampaign campaign = start(environment, SMS, Faults.NONE);
        MockReceipts receipts = environment.mock().receipts();
        LongSupplier undelivered = () -> size - campaign.rig().tenant().count("?type=campaign", "DELIVERED");
        campaign.await();
        FixedRate.await(() -> undelivered.getAsLong() <= 0, RunningCampaign.DRAIN_TIMEOUT);
        Instant delivered = Instant.now();
        ResourceUsage spent = campaign.await();
        Arrivals messages = campaign.messages();
        double rate = size / secondsBetween(campaign.start(), delivered);
        var figures = new ArrayList<>(List.of(
                withoutTarget("deliveries a second, to the last hand-over", messages.perSecond()),
                withoutTarget("deliveries a second, to the last DELIVERED", rate)));
        figures.addAll(rates.times("ceiling", rate, 0.06));
        figures.addAll(List.of(
                atMost("last hand-over to last DELIVERED, s", secondsBetween(messages.until(), delivered), 5),
                withoutTarget("last receipt to last DELIVERED, s", secondsBetween(receipts.lastTaken(), delivered)),
                withoutTarget("receipts refused, and posted again", (double) receipts.refused()),
                mustBeZero("deliveries that are not DELIVERED", undelivered.getAsLong())));
        figures.addAll(spent.perDelivery(size));
        figures.addAll(campaign.rig().serialStages(size));
        return figures;
    }

    List<Figure> besideCodes(BenchEnvironment environment) throws Exception {
        RunningCampaign campaign = startAmidTraffic(environment, NO_RECEIPTS);
        List<Figure> figures = isolation(campaign, 150);
        figures.addAll(1, rates.times(PLAIN, campaign.messages().perSecond(), 0.8));
        return figures;
    }

    List<Figure> withRefusals(BenchEnvironment environment) throws Exception {
        return isolation(startAmidTraffic(environment, NO_RECEIPTS.withThrottledShare(0.05)), 2_000);
    }

    /** The hub has had ten seconds of the codes and the hot tenant, so that loading its classes is not timed. */
    private RunningCampaign startAmidTraffic(BenchEnvironment environment, Faults faults) throws Exception {
        JsonNode audience = environment.importAudience(size);
        Rig rig = RunningCampaign.startHub(environment, SMS, faults);
        Instant until = Instant.now().plusSeconds(10);
        sendBeside(rig, () -> Instant.now().isBefore(until));
        rig.awaitAllAcknowledged(RunningCampaign.DRAIN_TIMEOUT);
        return RunningCampaign.start(rig, audience);
    }

    /** When each message was due. */
    private record Beside(Map<Long, Instant> codes, Map<Long, Instant> ofHotTenant) {}

    /** The hot tenant asks for 500 bulk messages a second. */
    private static Beside sendBeside(Rig rig, BooleanSupplier keepGoing) throws Exception {
        var hot = new FutureTask<>(() -> rig.otherTenant().paced("offer", 100, 5, made -> keepGoing.getAsBoolean()));
        new Thread(hot, "hot-tenant").start();
        var codes = rig.tenant().paced("code", 1, CODES_A_SECOND, made -> keepGoing.getAsBoolean());
        return new Beside(codes.due(), hot.get().due());
    }

    private static List<Figure> isolation(RunningCampaign campaign, int maxP99) throws Exception {
        Rig rig = campaign.rig();
        Beside beside = sendBeside(rig, campaign::isRunning);
        Latencies ofCodes = rig.awaitArrival(beside.codes(), 30);
        rig.awaitAllAcknowledged(RunningCampaign.DRAIN_TIMEOUT);
        Arrivals all = rig.since(campaign.start()).trimmed();
        long strangers = rig.metric("barid_calls_total", "lane=\"sms.transactional\"")
                - rig.since(Instant.EPOCH).where(Arrival::loginCode).count();
        var figures = new ArrayList<>(List.of(withoutTarget(
                "campaign's deliveries a second", campaign.messages().perSecond())));
        figures.addAll(ofCodes.figures("login code to provider", maxP99));
        figures.addAll(List.of(
                withoutTarget(
                        "deliveries a second, of both tenants", all.accepted().perSecond()),
                atMost("all drained after, s", all.seconds(), (double) RunningCampaign.DRAIN_TIMEOUT.toSeconds()),
                mustBeZero("hot tenant's messages refused or unsent", rig.missing(beside.ofHotTenant())),
                mustBeZero("other calls in the login codes' lane", strangers),
                campaign.allSent()));
        return figures;
    }

    private RunningCampaign start(BenchEnvironment environment, HubSetup setup, Faults faults)
            throws IOException, InterruptedException {
        return RunningCampaign.start(environment, setup, environment.importAudience(size), faults);
    }

    /** Waits for the campaign's end. Its rate must reach a multiple of the other scenario's, if that has run. */
    private List<Figure> compared(RunningCampaign campaign, String other, double least) throws InterruptedException {
        ResourceUsage spent = campaign.await();
        double rate = campaign.messages().perSecond();
        var figures = new ArrayList<>(List.of(withoutTarget("deliveries a second", rate)));
        figures.addAll(rates.times(other, rate, least));
        figures.addAll(spent.perDelivery(campaign.recipients()));
        figures.add(campaign.allSent());
        return figures;
    }

    private static Figure codesAfter(RunningCampaign campaign) throws InterruptedException {
        Rig rig = campaign.rig();
        Latencies codes = rig.awaitArrival(rig.tenant().sendLoginCodes(CODES_A_SECOND, 5), 10);
        return atMost("after it, login code to provider, median, ms", codes.millisAt(50), 100);
    }

    private static double secondsBetween(Instant from, Instant until) {
        return Duration.between(from, until).toMillis() / 1e3;
    }
}
