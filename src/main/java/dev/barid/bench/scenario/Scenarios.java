package dev.barid.bench.scenario;

import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.BenchAccount.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Every load test, in the order that they run. A later scenario may compare its figures with an earlier scenario's. */
public final class Scenarios {
    private static final BenchAccount FAST = new BenchAccount("fast", Kind.VONAGE, 15_000, 2_500);

    private Scenarios() {}

    /** @param size of a campaign that goes flat out */
    public static List<Scenario> all(int size) {
        return Stream.of(ofSpeed(size, List.of()), ofLimits(), ofShipments())
                .flatMap(List::stream)
                .toList();
    }

    /** @param otherReferences run after the ceiling */
    public static List<Scenario> ofSpeed(int size, List<ReferenceClient> otherReferences) {
        var runs = new SpeedScenarios(size);
        var scenarios = new ArrayList<Scenario>();
        Stream.concat(Stream.of(ReferenceClient.CEILING), otherReferences.stream())
                .forEach(client ->
                        scenarios.add(fast(client.name(), client.title(), rig -> runs.reference(rig, client))));
        scenarios.addAll(List.of(
                fast("campaign", "A campaign goes flat out, with no receipts", runs::campaign),
                fast("singles", "Single requests, 1,000 a second", runs::singles),
                fast("rest", "Nothing to do", runs::rest),
                fast("campaign-slow", "The campaign, and every call takes 100 ms", runs::slowProvider),
                fast("campaign-codes", "The campaign, a hot tenant, and 50 login codes a second", runs::isolation),
                fast("campaign-refusals", "The same, and 5% of calls get a prompt 429", runs::isolationWithRefusals),
                fast(
                        "campaign-receipts",
                        "A tenth of the campaign, with two signed receipts a message, and 50 login codes a second",
                        runs::receipts),
                fast(
                        "campaign-history",
                        "The campaign, with ten times as many deliveries of history, and its like scheduled for tomorrow",
                        runs::history)));
        return scenarios;
    }

    private static List<Scenario> ofLimits() {
        return List.of(
                twilio("idle", "Login codes, 5 a second, on an idle hub", LimitScenarios::idle),
                twilio("bulk", "A campaign alone", LimitScenarios::bulk),
                twilio("isolation", "Login codes, 30 a second, beside a campaign", LimitScenarios::isolation),
                twilio("slow-provider", "The same, and every call takes a second", LimitScenarios::slowProvider),
                twilio("stray-refusals", "The same, and 5% of calls get a prompt 429", LimitScenarios::strayRefusals),
                twilio("flood", "Login codes, 120 a second, beside a campaign", LimitScenarios::flood),
                twilio(
                        "lower-limit",
                        "A campaign, and the provider's true limit is 50 a second",
                        LimitScenarios::lowerLimit),
                twilio("fairness", "A tenant's 100 messages arrive behind another's 100,000", LimitScenarios::fairness),
                twilio(
                        "outage",
                        "The provider answers 503 for 30 seconds, under 20 login codes a second and a campaign",
                        LimitScenarios::outage),
                twilio(
                        "wrong-password",
                        "The provider refuses the login for 30 seconds, under a campaign",
                        LimitScenarios::wrongPassword),
                new Scenario(
                        "one-a-second",
                        "A campaign alone, on an account of 1 a second",
                        new BenchAccount("one-a-second", Kind.TWILIO, 1, 256),
                        LimitScenarios::oneASecond),
                new Scenario(
                        "high-rate",
                        "A campaign alone, with no receipts, on an account of 2,000 a second",
                        new BenchAccount("high-rate", Kind.VONAGE, 2_000, 2_000),
                        LimitScenarios::highRate),
                twilio(
                        "audience",
                        "A million rows are uploaded beside 5 login codes a second, and a campaign goes to them",
                        rig -> LimitScenarios.audience(rig, 1)),
                twilio("large-audience", "The same, with ten million", rig -> LimitScenarios.audience(rig, 10)));
    }

    private static List<Scenario> ofShipments() {
        return List.of(
                track17(
                        "tracking-backlog",
                        "A backlog of shipments on 17TRACK, which takes 3 calls of 40 records a second",
                        rig -> new TrackingScenarios(rig).backlog(60, 114)),
                track17(
                        "tracking-lone",
                        "Lone shipments, with a batch wait of one second",
                        rig -> new TrackingScenarios(rig).lone()),
                track17(
                        "tracking-peak",
                        "Live shipments beside a dropped backfill of 100,000 rows",
                        rig -> new TrackingScenarios(rig).peak()),
                new Scenario(
                        "aftership",
                        "A backlog of shipments on AfterShip, which takes 20 a second",
                        new BenchAccount("aftership", Kind.AFTERSHIP, 20, 20),
                        rig -> new TrackingScenarios(rig).backlog(30, 19)));
    }

    private static Scenario fast(String name, String title, Scenario.Run run) {
        return new Scenario(name, title, FAST, run);
    }

    private static Scenario twilio(String name, String title, Scenario.Run run) {
        return new Scenario(name, title, new BenchAccount(name, Kind.TWILIO, 100, 256), run);
    }

    private static Scenario track17(String name, String title, Scenario.Run run) {
        return new Scenario(name, title, new BenchAccount(name, Kind.TRACK17, 3, 3), run);
    }
}
