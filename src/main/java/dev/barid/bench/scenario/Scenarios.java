package dev.barid.bench.scenario;

import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.BenchAccount.Kind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Every load test, in the order that they run. A later scenario may compare its figures with an earlier scenario's. */
public final class Scenarios {
    /** The main scenarios, which a quick run makes besides the references. */
    private static final Set<String> MAIN =
            Set.of("campaign", "campaign-slow", "campaign-receipts", "campaign-codes", "singles");

    private Scenarios() {}

    /**
     * @param size of a campaign that goes flat out
     * @param otherReferences run after the ceiling
     */
    public static List<Scenario> all(int size, List<ReferenceClient> otherReferences) {
        var rates = new Rates();
        return Stream.of(
                        ofReferences(size, rates, otherReferences),
                        ofCampaigns(size, rates),
                        ofRequests(size, rates),
                        ofWorkflows(size, rates),
                        ofLimits(),
                        ofShipments())
                .flatMap(List::stream)
                .toList();
    }

    public static List<String> namesOfQuickRun(List<ReferenceClient> otherReferences) {
        return Stream.concat(references(otherReferences).map(ReferenceClient::name), MAIN.stream())
                .toList();
    }

    private static Stream<ReferenceClient> references(List<ReferenceClient> others) {
        return Stream.concat(Stream.of(ReferenceClient.CEILING), others.stream());
    }

    private static List<Scenario> ofReferences(int size, Rates rates, List<ReferenceClient> others) {
        return references(others)
                .map(client -> new Scenario(client.name(), client.title(), environment -> {
                    try (var call = new BareVonageCall(environment.mock().url())) {
                        return client.measure(environment, call, size, rates);
                    }
                }))
                .toList();
    }

    private static List<Scenario> ofCampaigns(int size, Rates rates) {
        var runs = new CampaignScenarios(size, rates);
        ReferenceClient smtp = ReferenceClient.SMTP_CEILING;
        return List.of(
                new Scenario("campaign", "A campaign goes flat out from a cold start, with no receipts", runs::plain),
                new Scenario("campaign-slow", "The same, and every call takes 100 ms", runs::slowProvider),
                new Scenario("campaign-year", "The campaign, with a year of daily partitions", runs::afterAYear),
                new Scenario(
                        "campaign-tenth",
                        "The campaign, when the day's history holds nine more like it",
                        runs::lateInTheDay),
                new Scenario("campaign-receipts", "The campaign, with two signed receipts a message", runs::receipts),
                new Scenario("campaign-sendgrid", "The campaign, as e-mail through SendGrid", runs::sendGrid),
                new Scenario("campaign-ses", "The campaign, as e-mail through Amazon SES", runs::ses),
                new Scenario("campaign-smpp", "The campaign, over one SMPP bind", runs::smpp),
                new Scenario(smtp.name(), smtp.title(), environment -> {
                    try (var call = new BareSmtpCall(environment.mock().smtpPort())) {
                        return smtp.measure(environment, call, size, rates);
                    }
                }),
                new Scenario("campaign-smtp", "The campaign, as e-mail over SMTP", runs::smtp),
                new Scenario(
                        "campaign-codes", "The campaign, a hot tenant, and 50 login codes a second", runs::besideCodes),
                new Scenario("campaign-refusals", "The same, and 5% of calls get a prompt 429", runs::withRefusals));
    }

    private static List<Scenario> ofRequests(int size, Rates rates) {
        var runs = new RequestScenarios(size, rates);
        return List.of(
                new Scenario("singles", "Single requests by REST: flat out, then 1,000 a second", runs::byRest),
                new Scenario("singles-jms", "The same by JMS", runs::byJms),
                new Scenario("tenants", "1,000 tenants with callbacks, and no requests", TenantScenarios::idle),
                new Scenario(
                        "pages",
                        "Pages and lists with a month of deliveries and parcels, median ms",
                        environment -> PageScenarios.withHistory(environment, 10L * size)));
    }

    private static List<Scenario> ofWorkflows(int size, Rates rates) {
        var runs = new WorkflowScenarios(size, rates);
        return List.of(
                new Scenario(
                        "digests", "Events by REST, flat out: half for one recipient, and half for 500", runs::digests),
                new Scenario("topic", "The campaign, to a topic whose subscribers have profiles", runs::topic),
                new Scenario(
                        "waiting-runs",
                        "A login code and an idle hub, before and after runs come to wait",
                        runs::waitingRuns));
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
                Scenario.onHub(
                        "one-a-second",
                        "A campaign alone, on an account of 1 a second",
                        new BenchAccount(Kind.TWILIO, 1, 256),
                        LimitScenarios::oneASecond),
                Scenario.onHub(
                        "sender-queue",
                        "Login codes behind 1,000 campaign texts, from a number that drains one segment a second",
                        new BenchAccount(Kind.TWILIO, 100, 256, "+12025550123"),
                        LimitScenarios::senderQueue),
                Scenario.onHub(
                        "high-rate",
                        "A campaign alone, with no receipts, on an account of 2,000 a second",
                        new BenchAccount(Kind.MOCK_VONAGE, 2_000, 2_000),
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
                Scenario.onHub(
                        "aftership",
                        "A backlog of shipments on AfterShip, which takes 20 a second",
                        new BenchAccount(Kind.AFTERSHIP, 20, 20),
                        rig -> new TrackingScenarios(rig).backlog(30, 19)));
    }

    private static Scenario twilio(String name, String title, Scenario.RunOnHub run) {
        return Scenario.onHub(name, title, new BenchAccount(Kind.TWILIO, 100, 256), run);
    }

    private static Scenario track17(String name, String title, Scenario.RunOnHub run) {
        return Scenario.onHub(name, title, new BenchAccount(Kind.TRACK17, 3, 3), run);
    }
}
