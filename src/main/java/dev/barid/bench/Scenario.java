package dev.barid.bench;

import static dev.barid.bench.Figure.atLeast;
import static dev.barid.bench.Figure.atMost;
import static dev.barid.bench.Figure.shown;
import static dev.barid.bench.Rig.PROMPT;
import static java.util.stream.Collectors.toSet;

import dev.barid.platform.Names;
import dev.barid.simulator.Call;
import dev.barid.simulator.Faults;
import dev.barid.simulator.Receipts;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** The load tests. Each has an account of 100 calls a second unless it says otherwise, and two receipts a message. */
public enum Scenario {
    IDLE("Login codes, 5 a second, on an idle hub") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            Map<String, Instant> codes = rig.codes(5, SECONDS);
            rig.awaitArrival(codes, 10);
            Arrivals arrivals = rig.wholeRun();
            return List.of(
                    atMost("request to provider, median, ms", arrivals.latency(codes, 0.5), 100),
                    shown("p99, ms", arrivals.latency(codes, 0.99)));
        }
    },
    BULK("A campaign alone") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            startCampaign(rig, PROMPT);
            return List.of(atLeast("calls a second", rig.watch(SECONDS).perSecond(), 93), limitKept(rig));
        }
    },
    ISOLATION("Login codes, 30 a second, beside a campaign") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return codesBesideCampaign(rig, PROMPT, 93);
        }
    },
    SLOW_PROVIDER("The same, and every call takes a second") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return codesBesideCampaign(rig, PROMPT.withLatency(Duration.ofSeconds(1)), 93);
        }
    },
    STRAY_REFUSALS("The same, and 5% of calls get a prompt 429") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return codesBesideCampaign(rig, PROMPT.withThrottledShare(0.05), 85);
        }
    },
    FLOOD("Login codes, 120 a second, beside a campaign") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            startCampaign(rig, PROMPT);
            rig.codes(120, WARM_UP);
            Instant from = Instant.now();
            rig.codes(120, SECONDS);
            Arrivals arrivals = rig.since(from);
            return List.of(
                    new Figure(
                            "login codes a second", arrivals.where(Rig::isCode).perSecond(), 75, 80),
                    atLeast(
                            "campaign messages a second",
                            arrivals.where(call -> !Rig.isCode(call)).perSecond(),
                            4.5),
                    limitKept(rig));
        }
    },
    LOWER_LIMIT("A campaign, and the provider's true limit is 50 a second") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            startCampaign(rig, PROMPT.withRateLimit(50));
            Arrivals arrivals = rig.watch(2 * SECONDS);
            return List.of(
                    atLeast("successes a second", arrivals.accepted().perSecond(), 45),
                    atMost("calls refused, %", 100 - 100 * arrivals.accepted().perSecond() / arrivals.perSecond(), 10));
        }
    },
    FAIRNESS("A tenant's 100 messages arrive behind another's 100,000") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            rig.campaign(100_000);
            Map<String, Instant> small = rig.otherTenantsCampaign(100);
            rig.awaitArrival(small, SECONDS);
            Arrivals arrivals = rig.wholeRun();
            // An equal share of 95.7 calls a second takes 2.1 s.
            return List.of(
                    atMost("request to the first of them, ms", arrivals.latency(small, 0.01), 1_000),
                    atMost("request to the last of them, ms", arrivals.latency(small, 1), 3_500),
                    limitKept(rig));
        }
    },
    OUTAGE("The provider answers 503 for 30 seconds, under 20 login codes a second and a campaign") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            var all = new HashMap<>(rig.campaign(1_000));
            all.putAll(rig.codes(20, WARM_UP));
            rig.faults(PROMPT.withServerError(503));
            Instant down = Instant.now();
            all.putAll(rig.codes(20, 30));
            Arrivals during = rig.since(down);
            rig.faults(PROMPT);
            Instant up = Instant.now();
            rig.awaitArrival(all, 120);
            Arrivals after = rig.since(up);
            List<Call> taken = rig.wholeRun().accepted().calls();
            return List.of(
                    shown("calls during the outage", during.calls().size()),
                    shown(
                            "seconds until all had gone out",
                            Duration.between(up, after.until()).toMillis() / 1e3),
                    limitKept(rig),
                    atMost("messages lost", rig.missing(all), 0),
                    atMost(
                            "messages doubled",
                            taken.size()
                                    - taken.stream()
                                            .map(Call::to)
                                            .collect(toSet())
                                            .size(),
                            0));
        }
    },
    WRONG_PASSWORD("The provider refuses the login for 30 seconds, under a campaign") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            rig.faults(PROMPT.withRefusedLogin(true));
            Map<String, Instant> all = rig.campaign(1_000);
            rig.watch(30);
            int refused = rig.wholeRun().calls().size();
            rig.faults(PROMPT);
            rig.awaitArrival(all, 120);
            return List.of(atMost("calls refused", refused, 10), atMost("messages lost", rig.missing(all), 0));
        }
    },
    ONE_A_SECOND("A campaign alone, on an account of 1 a second", 1) {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            rig.campaign(100);
            return List.of(
                    atLeast("calls a minute", 60 * rig.watch(2 * SECONDS).perSecond(), 0.93 * 60), limitKept(rig));
        }
    },
    HIGH_RATE("A campaign alone, with no receipts, on an account of 2,000 a second", 2_000) {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            rig.faults(PROMPT.withReceipts(Receipts.NONE));
            rig.campaign(90_000);
            rig.watch(2 * WARM_UP);
            return List.of(shown("calls a second", rig.watch(10).perSecond()), limitKept(rig));
        }
    },
    AUDIENCE("A million rows are uploaded beside 5 login codes a second, and a campaign goes to them") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return audience(rig, 1);
        }
    },
    LARGE_AUDIENCE("The same, with ten million") {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return audience(rig, 10);
        }
    },

    TRACKING_BACKLOG("A backlog of shipments on 17TRACK, which takes 3 calls of 40 records a second", "17track", 3) {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return rig.tracking().backlog(2 * SECONDS, 114);
        }
    },

    TRACKING_LONE("Lone shipments, with a batch wait of one second", "17track", 3) {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return rig.tracking().lone();
        }
    },

    TRACKING_PEAK("Live shipments beside a dropped backfill of 100,000 rows", "17track", 3) {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return rig.tracking().peak();
        }
    },

    AFTERSHIP("A backlog of shipments on AfterShip, which takes 20 a second", "aftership", 20) {
        @Override
        public List<Figure> run(Rig rig) throws InterruptedException {
            return rig.tracking().backlog(SECONDS, 19);
        }
    };

    private static final int SECONDS = 30;
    private static final int WARM_UP = 5;

    private final String title;
    private final String kind;
    private final int rate;

    Scenario(String title) {
        this(title, 100);
    }

    Scenario(String title, int rate) {
        this(title, "twilio", rate);
    }

    Scenario(String title, String kind, int rate) {
        this.title = title;
        this.kind = kind;
        this.rate = rate;
    }

    public abstract List<Figure> run(Rig rig) throws InterruptedException;

    public String title() {
        return title;
    }

    String kind() {
        return kind;
    }

    int rate() {
        return rate;
    }

    /** Also the name of its account and its first tenant. */
    @Override
    public String toString() {
        return Names.of(this).replace('_', '-');
    }

    private static void startCampaign(Rig rig, Faults faults) throws InterruptedException {
        rig.faults(faults);
        rig.campaign(10_000);
        rig.watch(WARM_UP);
    }

    final List<Figure> codesBesideCampaign(Rig rig, Faults faults, int leastSuccesses) throws InterruptedException {
        startCampaign(rig, faults);
        Instant from = Instant.now();
        Map<String, Instant> codes = rig.codes(30, SECONDS);
        Arrivals during = rig.since(from);
        rig.awaitArrival(codes, 10);
        Arrivals arrivals = rig.wholeRun();
        return List.of(
                shown("login code to provider, median, ms", arrivals.latency(codes, 0.5)),
                atMost("p99, ms", arrivals.latency(codes, 0.99), 2_000),
                atLeast("successes a second", during.accepted().perSecond(), leastSuccesses),
                limitKept(rig));
    }

    final List<Figure> audience(Rig rig, int millions) throws InterruptedException {
        rig.faults(PROMPT);
        rig.codes(5, WARM_UP);
        Instant start = Instant.now();
        CompletableFuture<JsonNode> upload = rig.upload(millions * 1_000_000);
        CompletableFuture<Instant> uploaded = upload.thenApply(any -> Instant.now());
        var codes = new HashMap<String, Instant>();
        while (!uploaded.isDone()) {
            codes.putAll(rig.codes(5, WARM_UP));
        }
        Instant asked = Instant.now();
        rig.campaignTo(upload.join());
        long acceptance = Duration.between(asked, Instant.now()).toMillis();
        rig.watch(WARM_UP);
        double rate = rig.watch(SECONDS).perSecond();
        return List.of(
                atLeast("rows accepted", upload.join().path("accepted").asInt(), millions * 1e6),
                atMost("import, s", Duration.between(start, uploaded.join()).toMillis() / 1e3, 60.0 * millions),
                atMost("login codes meanwhile, p99, ms", rig.wholeRun().latency(codes, 0.99), 2_000),
                atMost("campaign accepted, ms", (double) acceptance, 200),
                atLeast("then, calls a second", rate, 93));
    }

    /** With 5% allowed for jitter on a machine that also runs the provider. */
    final Figure limitKept(Rig rig) {
        return atMost("most calls in any one second", rig.wholeRun().fullestSecond(), Math.floor(1.05 * rate));
    }
}
