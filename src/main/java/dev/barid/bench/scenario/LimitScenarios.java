package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.atLeast;
import static dev.barid.bench.measure.Figure.atMost;
import static dev.barid.bench.measure.Figure.between;
import static dev.barid.bench.measure.Figure.mustBeZero;
import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Arrival;
import dev.barid.bench.measure.Arrivals;
import dev.barid.bench.measure.Figure;
import dev.barid.bench.measure.Latencies;
import dev.barid.bench.rig.Rig;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.twilio.TwilioSimulator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** Whether limits, shares and fairness hold. By default an account takes 100 calls a second, and a message gets two receipts. */
final class LimitScenarios {
    private static final int SECONDS = 30;
    private static final int WARM_UP = 5;

    private LimitScenarios() {}

    static List<Figure> idle(Rig rig) throws InterruptedException {
        Latencies codes = rig.awaitArrival(rig.tenant().sendLoginCodes(5, SECONDS), 10);
        return List.of(
                atMost("request to provider, median, ms", codes.millisAt(50), 100),
                withoutTarget("p99, ms", codes.millisAt(99)).with(codes));
    }

    static List<Figure> bulk(Rig rig) throws InterruptedException {
        startCampaign(rig, Faults.NONE);
        return List.of(atLeast("calls a second", rig.watch(SECONDS).perSecond(), 93), rig.limitKept());
    }

    static List<Figure> isolation(Rig rig) throws InterruptedException {
        return codesBesideCampaign(rig, Faults.NONE, 93);
    }

    static List<Figure> slowProvider(Rig rig) throws InterruptedException {
        return codesBesideCampaign(rig, Faults.NONE.withLatency(Duration.ofSeconds(1)), 93);
    }

    static List<Figure> strayRefusals(Rig rig) throws InterruptedException {
        return codesBesideCampaign(rig, Faults.NONE.withThrottledShare(0.05), 85);
    }

    static List<Figure> flood(Rig rig) throws InterruptedException {
        startCampaign(rig, Faults.NONE);
        rig.tenant().sendLoginCodes(120, WARM_UP);
        Instant from = Instant.now();
        rig.tenant().sendLoginCodes(120, SECONDS);
        Arrivals arrivals = rig.since(from);
        double codes = arrivals.where(Arrival::loginCode).perSecond();
        double others = arrivals.where(call -> !call.loginCode()).perSecond();
        return List.of(
                between("login codes a second", codes, 75, 80),
                atLeast("campaign messages a second", others, 4.5),
                rig.limitKept());
    }

    static List<Figure> lowerLimit(Rig rig) throws InterruptedException {
        startCampaign(rig, Faults.NONE.withRateLimit(50));
        Arrivals arrivals = rig.watch(2 * SECONDS);
        return List.of(
                atLeast("successes a second", arrivals.accepted().perSecond(), 45),
                atMost("calls refused, %", 100 - 100 * arrivals.accepted().perSecond() / arrivals.perSecond(), 10));
    }

    static List<Figure> fairness(Rig rig) throws InterruptedException {
        rig.tenant().sendOffers(100_000);
        Latencies small = rig.awaitArrival(rig.otherTenant().sendOffers(100), SECONDS);
        // An equal share of 95.7 calls a second takes 2.1 s.
        return List.of(
                atMost("request to the first of them, ms", small.millisAt(1), 1_000),
                atMost("request to the last of them, ms", small.millisAt(100), 3_500),
                rig.limitKept());
    }

    static List<Figure> outage(Rig rig) throws InterruptedException {
        var all = new HashMap<>(rig.tenant().sendOffers(1_000));
        all.putAll(rig.tenant().sendLoginCodes(20, WARM_UP));
        rig.setFaults(Faults.NONE.withServerError(503));
        Instant down = Instant.now();
        all.putAll(rig.tenant().sendLoginCodes(20, 30));
        Arrivals during = rig.since(down);
        rig.setFaults(Faults.NONE);
        Instant up = Instant.now();
        rig.awaitArrival(all, 120);
        return List.of(
                withoutTarget("calls during the outage", during.count()),
                withoutTarget("seconds until all had gone out", rig.since(up).seconds()),
                rig.limitKept(),
                mustBeZero("messages still unsent", rig.missing(all)));
    }

    static List<Figure> wrongPassword(Rig rig) throws InterruptedException {
        rig.setFaults(Faults.NONE.withRefusedLogin(true));
        Map<Long, Instant> all = rig.tenant().sendOffers(1_000);
        rig.watch(30);
        int refused = rig.wholeRun().count();
        rig.setFaults(Faults.NONE);
        rig.awaitArrival(all, 120);
        return List.of(atMost("calls refused", refused, 10), mustBeZero("messages still unsent", rig.missing(all)));
    }

    static List<Figure> oneASecond(Rig rig) throws InterruptedException {
        rig.tenant().sendOffers(100);
        return List.of(atLeast("calls a minute", 60 * rig.watch(2 * SECONDS).perSecond(), 0.93 * 60), rig.limitKept());
    }

    /** The hub has no {@code sender_rate}, so its default must be safe. */
    static List<Figure> senderQueue(Rig rig) throws InterruptedException {
        TwilioSimulator twilio = rig.environment().simulator().get(TwilioSimulator.class);
        twilio.setSenderRate(rig.account().from(), 1);
        rig.tenant().campaignTo(rig.tenant().upload(1_000).join());
        rig.watch(2 * WARM_UP);
        Instant from = Instant.now();
        var codes = new HashMap<Long, Instant>();
        for (int sent = 0; sent < 10; sent++) {
            codes.putAll(rig.tenant().sendLoginCodes(1, 1));
            TimeUnit.MILLISECONDS.sleep(3_300);
        }
        double others = rig.since(from).where(Arrival::ofCampaign).perSecond();
        rig.awaitArrival(codes, 10);
        var left = new HashMap<Long, Instant>();
        twilio.calls()
                .forEach(call -> Optional.ofNullable(call.messageId())
                        .flatMap(twilio::leavesAt)
                        .ifPresent(at -> left.put(Long.parseLong(call.to()), at)));
        Latencies latencies = Latencies.of(codes, left);
        return List.of(
                withoutTarget("login code until it leaves the provider, median, ms", latencies.millisAt(50)),
                atMost("longest, ms", latencies.millisAt(100), 5_000).with(latencies),
                atLeast("campaign messages a second", others, 0.5));
    }

    /** Against the mock: at this rate the simulator's own pauses would count calls together that left on time. */
    static List<Figure> highRate(Rig rig) throws InterruptedException {
        BareVonageCall.warmUpMock(rig.environment());
        rig.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        rig.tenant().campaignTo(rig.tenant().upload(400_000).join());
        // At this rate the cores are full, and the JIT compiler gets little of them.
        rig.watch(5 * SECONDS);
        return List.of(atLeast("calls a second", rig.watch(SECONDS).perSecond(), 0.93 * 2_000), rig.limitKept());
    }

    static List<Figure> audience(Rig rig, int millions) throws InterruptedException {
        rig.tenant().sendLoginCodes(5, WARM_UP);
        Instant start = Instant.now();
        CompletableFuture<JsonNode> upload = rig.tenant().upload(millions * 1_000_000);
        CompletableFuture<Instant> uploaded = upload.thenApply(any -> Instant.now());
        Map<Long, Instant> codes =
                rig.tenant().paced("code", 1, 5, made -> !uploaded.isDone()).due();
        Instant asked = Instant.now();
        rig.tenant().campaignTo(upload.join());
        long acceptance = Duration.between(asked, Instant.now()).toMillis();
        rig.watch(WARM_UP);
        double rate = rig.watch(SECONDS).perSecond();
        return List.of(
                atLeast("rows accepted", upload.join().path("accepted").asInt(), millions * 1e6),
                atMost("import, s", Duration.between(start, uploaded.join()).toMillis() / 1e3, 60.0 * millions),
                atMost(
                        "login codes meanwhile, p99, ms",
                        rig.awaitArrival(codes, 10).millisAt(99),
                        2_000),
                atMost("campaign accepted, ms", (double) acceptance, 200),
                atLeast("then, calls a second", rate, 93));
    }

    private static void startCampaign(Rig rig, Faults faults) throws InterruptedException {
        rig.setFaults(faults);
        rig.tenant().sendOffers(10_000);
        rig.watch(WARM_UP);
    }

    private static List<Figure> codesBesideCampaign(Rig rig, Faults faults, int minSuccesses)
            throws InterruptedException {
        startCampaign(rig, faults);
        Instant from = Instant.now();
        Map<Long, Instant> codes = rig.tenant().sendLoginCodes(30, SECONDS);
        Arrivals during = rig.since(from);
        var figures = new ArrayList<>(rig.awaitArrival(codes, 10).figures("login code to provider", 2_000));
        figures.add(atLeast("successes a second", during.accepted().perSecond(), minSuccesses));
        figures.add(rig.limitKept());
        return figures;
    }
}
