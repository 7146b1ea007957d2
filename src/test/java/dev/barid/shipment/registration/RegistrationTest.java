package dev.barid.shipment.registration;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.RateLimiters;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.operations.LaneStatus;
import dev.barid.operations.LaneStatusReader;
import dev.barid.queue.Lane;
import dev.barid.queue.LeaseStore;
import dev.barid.ratelimit.RateLimiter;
import dev.barid.shipment.ShipmentHubTest;
import dev.barid.shipment.store.ParcelStore;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.tracking.TrackingCall;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Shipped;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.api.management.ManagedCamelContext;
import org.apache.camel.api.management.mbean.ManagedRouteMBean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Tag("slow")
class RegistrationTest extends ShipmentHubTest {

    private void letRetriesRun(int rounds) {
        IntStream.range(0, rounds).forEach(any -> hub.advance(Duration.ofMinutes(16)));
    }

    @Test
    void aBacklogLeavesInFullBatches() {
        together(() -> Shipped.send(shop, "backfill", numbers("BF", 120)));
        hub.settle();

        assertThat(batchesTo("register")).extracting(List::size).containsExactly(40, 40, 40);
        assertThat(provider.charges()).isEqualTo(120);
    }

    @Test
    void aLiveBatchIsToppedUpWithBackfill() throws Exception {
        var routes = hub.bean(CamelContext.class).getRouteController();
        // Otherwise the backfill's own batches could take all of it first.
        routes.stopRoute("tracking.backfill");
        try {
            Shipped.send(shop, "backfill", numbers("BF", 115));
            Shipped.send(hub.as("other"), "live", numbers("LV", 5)).forEach(live -> live.await("REGISTERED"));

            assertThat(batchesTo("register")).extracting(List::size).containsExactly(40);
        } finally {
            routes.startRoute("tracking.backfill");
        }
        hub.settle();

        assertThat(batchesTo("register")).extracting(List::size).containsExactly(40, 40, 40);
        assertThat(provider.charges()).isEqualTo(120);
    }

    @Test
    void importsCanBePausedAloneAndThenDoNotRideAlongEither() {
        hub.admin().given("POST", "/admin/v1/pause", "{'class': 'backfill'}");
        List<Shipped> backfill = Shipped.send(shop, "backfill", numbers("BF", 50));

        Shipped.send(shop, NUMBER, "").await("REGISTERED");
        shop.sendCode("news", PHONE).await("DELIVERED");
        assertThat(batchesTo("register")).containsExactly(List.of(NUMBER));
        assertThat(figures().at("/registration/classes/backfill/waiting").asInt())
                .isEqualTo(50);
        assertThat(figures().at("/registration/time_to_drain/in_words").asString())
                .isEqualTo("never at this rate");

        hub.admin().given("POST", "/admin/v1/resume", "{'class': 'backfill'}");
        backfill.forEach(shipped -> shipped.await("REGISTERED"));
    }

    @Test
    void a200ProvesNothingAndOnlyWhatNeedsItIsSentAgain() {
        var all = new ArrayList<Shipped>();
        together(() -> all.addAll(Shipped.send(
                shop, "live", new String[] {NUMBER, "BADFORMAT1", "NOCARRIER1", "FLAKY00001", "SILENT0001"})));
        hub.settle();

        assertThat(all)
                .extracting(Shipped::registration)
                .containsExactly(
                        "REGISTERED",
                        "NEEDS_CORRECTION invalid_number",
                        "NEEDS_CORRECTION carrier_not_detected",
                        "PENDING provider_unavailable",
                        "UNKNOWN no_answer");
        letRetriesRun(1);
        all.get(3).await("REGISTERED");
        all.get(4).await("REGISTERED");
        assertThat(batchesTo("register")).hasSize(2).last().isEqualTo(List.of("FLAKY00001"));
        assertThat(provider.charges()).isEqualTo(3);
        assertThat(figures().at("/registration/records").toString())
                .isEqualTo("{\"needs_correction\":2,\"pending\":1,\"registered\":3,\"unknown\":1}");
    }

    @Test
    void aRecordThatFailsItsWholeBatchIsFoundByHalving() {
        String[] numbers = numbers("LV", 40);
        numbers[17] = "POISON0001";
        var all = new ArrayList<Shipped>();
        together(() -> all.addAll(Shipped.send(shop, "live", numbers)));

        all.get(17).await("NEEDS_CORRECTION rejected");
        hub.settle();
        assertThat(provider.charges()).isEqualTo(39);
        // One call for the batch, and two for each halving.
        assertThat(batchesTo("register")).hasSizeLessThanOrEqualTo(13);
    }

    @Test
    void aRecordThatCrashesTheProviderTakesNoOtherToTheDeadLetters() {
        var all = new ArrayList<Shipped>();
        together(() -> all.addAll(Shipped.sendAll(
                shop,
                "live",
                Stream.of("CRASH00001", "LV10000001", "LV10000002", "LV10000003")
                        .map(number -> "{'tracking_number': '" + number + "', 'carrier': 'usps'}")
                        .toList())));

        letRetriesRun(8);

        assertThat(all)
                .extracting(Shipped::registration)
                .containsExactly("DEAD_LETTER attempts_exhausted", "REGISTERED", "REGISTERED", "REGISTERED");
        assertThat(timesSent("CRASH00001")).isEqualTo(8);
    }

    @Test
    void aTimeoutAfterAcceptanceIsUnknownUntilALookUpOrAlreadyRegisteredSettlesIt() {
        provider.setFaults(Faults.NONE.withHang(true));
        var both = new ArrayList<Shipped>();
        together(() -> both.addAll(
                List.of(Shipped.send(shop, NUMBER, ", 'carrier': 'ups'"), Shipped.send(shop, "LZ000471101CN", ""))));
        both.forEach(shipped -> shipped.await("UNKNOWN no_answer"));
        provider.setFaults(Faults.NONE);

        letRetriesRun(1);

        both.forEach(shipped -> shipped.await("REGISTERED"));
        assertThat(both.get(1).at("carrier")).isEqualTo("china-post");
        assertThat(timesSent("LZ000471101CN")).isOne();
        assertThat(provider.charges()).isEqualTo(2);
    }

    @Test
    void anUnknownThatTheProviderDoesNotHaveIsSentAgain() {
        provider.setFaults(Faults.NONE.withServerError(504));
        Shipped shipped = Shipped.send(shop, NUMBER, "").await("UNKNOWN no_answer");
        assertThat(Stream.of("live", "backfill")
                        .map(name -> figures()
                                .at("/registration/classes/" + name + "/waiting")
                                .asInt()))
                .containsExactly(1, 0);
        provider.setFaults(Faults.NONE);

        letRetriesRun(1);

        shipped.await("REGISTERED");
        assertThat(batchesTo("gettrackinfo")).containsExactly(List.of(NUMBER));
    }

    @Test
    void aPushSettlesAnUnknownWithNoFurtherCall() {
        provider.setFaults(Faults.NONE.withHang(true));
        Shipped shipped = Shipped.send(shop, NUMBER, "");
        eventually(() -> assertThat(provider.isTracking(NUMBER)).isTrue());
        provider.setFaults(Faults.NONE);

        provider.scan(NUMBER, TrackingSimulator.Stage.IN_TRANSIT, hub.clock.instant());
        shipped.awaitStatus("IN_TRANSIT");
        letRetriesRun(1);

        assertThat(shipped.registration()).isEqualTo("REGISTERED");
        assertThat(timesSent(NUMBER)).isOne();
        assertThat(batchesTo("gettrackinfo")).isEmpty();
    }

    @Test
    void aBatchWhoseNodeWentSilentIsUnknownAndABusyParcelHoldsUpNoOther() {
        hub.admin().given("POST", "/admin/v1/providers/17track/pause", "");
        Shipped busy = Shipped.send(shop, NUMBER, "");
        Shipped other = Shipped.send(shop, "LV10000001", "");
        List<UUID> work =
                hub.jdbc().sql("SELECT work FROM parcel").query(UUID.class).list();

        hub.bean(Database.class).runInTransaction(Pool.BACKGROUND, () -> {
            hub.bean(ParcelStore.class).lockNumbers(List.of(NUMBER));
            CompletableFuture.runAsync(() -> hub.bean(LeaseStore.class)
                            .claim(Lane.parse("tracking.live"), "17track", work, Duration.ZERO, hub.clock.instant()))
                    .join();
            other.await("UNKNOWN no_answer");
            assertThat(busy.registration()).isEqualTo("PENDING");
        });

        busy.await("UNKNOWN no_answer");
        assertThat(List.of(busy.at("provider_code"), other.at("provider_code"))).containsOnly("interrupted");
        eventually(() -> assertThat(hub.count("lease")).isZero());
    }

    @Test
    void aResultThatComesAfterItsLeaseChangesNothing() {
        provider.setFaults(Faults.NONE.withHang(true));
        Shipped shipped = Shipped.send(shop, NUMBER, "");
        eventually(() -> assertThat(provider.isTracking(NUMBER)).isTrue());

        hub.jdbc().sql("UPDATE lease SET seconds = 0").update();

        shipped.await("UNKNOWN no_answer");
        Account account = hub.bean(Accounts.class).named("17track").orElseThrow();
        RateLimiter limiter = hub.bean(RateLimiters.class).of(account.limits());
        eventually(() -> assertThat(limiter.use().inFlight().values()).containsOnly(0));
        assertThat(figures().at("/registration/records").toString()).isEqualTo("{\"unknown\":1}");
    }

    @Test
    void aLookUpHasWaitedSinceItWasDueAndNotSinceItsParcelCame() {
        Shipped.send(shop, NUMBER, ", 'carrier': 'ups'").await("REGISTERED");
        hub.settle();
        hub.admin().given("POST", "/admin/v1/providers/17track/pause", "");

        hub.advance(Duration.ofHours(25));

        assertThat(hub.bean(LaneStatusReader.class).list())
                .filteredOn(status -> status.lane().equals(Lane.parse("tracking.reconcile")))
                .extracting(LaneStatus::oldestAgeSeconds)
                .containsExactly(Duration.ofHours(1).toSeconds());
        assertThat(figures().at("/registration/classes/live/waiting").asInt()).isZero();
    }

    @Test
    void registrationGoesThroughARouteThatShowsItsSteps() throws Exception {
        ManagedRouteMBean route = hub.bean(CamelContext.class)
                .getCamelContextExtension()
                .getContextPlugin(ManagedCamelContext.class)
                .getManagedRoute("register-shipments");
        long before = route.getExchangesCompleted();

        Shipped.send(shop, NUMBER, "").await("REGISTERED");

        eventually(() -> assertThat(route.getExchangesCompleted()).isGreaterThan(before));
        assertThat(route.dumpRouteAsXml()).containsSubsequence("throttle", "fill-batches", "register-batches");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void a429IsNotRetriedBeforeItsRetryAfterAndUsesUpNoAttempt(boolean asDate) {
        Instant notBefore = hub.clock.instant().plusSeconds(600);
        provider.setFaults(Faults.NONE
                .withThrottledShare(1)
                .withRetryAfter(
                        asDate
                                ? DateTimeFormatter.RFC_1123_DATE_TIME.format(notBefore.atOffset(ZoneOffset.UTC))
                                : "600"));
        Shipped shipped = Shipped.send(shop, NUMBER, "").await("PENDING throttled");
        provider.setFaults(Faults.NONE);

        hub.advance(Duration.ofMinutes(10));
        assertThat(timesSent(NUMBER)).isOne();
        hub.advance(Duration.ofSeconds(1));

        shipped.await("REGISTERED");
        assertThat(figures().at("/registration/throttled_calls").asInt()).isOne();
    }

    @Test
    void anExhaustedAllowancePausesRegistrationAndAlertsUntilAProbeFindsItToppedUp() {
        provider.setAllowance(3);
        var all = new ArrayList<Shipped>();
        together(() -> all.addAll(Shipped.send(shop, "live", numbers("LV", 5))));

        eventually(() -> assertThat(all)
                .extracting(Shipped::registration)
                .filteredOn("PENDING account_paused"::equals)
                .hasSize(2));
        eventually(() -> assertThat(hub.alerts())
                .contains("allowance_spent 17track", "account_paused 17track")
                .doesNotContain("slowed_down 17track"));
        JsonNode account = hub.admin().get("/admin/v1/providers").json().at("/data/0");
        assertThat(account.path("state").asString() + " "
                        + account.path("reason").asString())
                .isEqualTo("PAUSED account_incident (allowance_exhausted)");
        eventually(() -> assertThat(figures().at("/allowance/left").asInt(-1)).isZero());

        provider.setAllowance(100);
        hub.advance(Duration.ofMinutes(1));
        all.forEach(shipped -> shipped.await("REGISTERED"));
        hub.advance(Duration.ofMinutes(11));
        eventually(() -> assertThat(figures().at("/allowance/left").asInt()).isEqualTo(98));
    }

    @Test
    void whatWaitsFor72HoursIsADeadLetterAndAReplayDrawsOnTheSameBudget() {
        hub.admin().given("POST", "/admin/v1/providers/17track/pause", "");
        List<Shipped> all = Shipped.send(shop, "backfill", numbers("BF", 90));
        hub.advance(Duration.ofHours(71));
        assertThat(all.get(0).registration()).isEqualTo("PENDING");
        assertThat(figures()
                        .at("/registration/classes/backfill/oldest_age_seconds")
                        .asLong())
                .isEqualTo(Duration.ofHours(71).toSeconds());
        hub.advance(Duration.ofHours(1));
        all.forEach(shipped -> shipped.await("DEAD_LETTER too_old"));
        hub.admin().given("POST", "/admin/v1/providers/17track/resume", "");

        assertThat(hub.admin()
                        .get("/admin/v1/dead-letters?lane=tracking.backfill&reason=too_old")
                        .json()
                        .findValuesAsString("id"))
                .containsExactlyInAnyOrderElementsOf(
                        all.stream().map(Shipped::id).toList());
        assertThat(hub.admin()
                        .post(
                                "/admin/v1/dead-letters/discard",
                                "{'ids': ['" + all.get(0).id() + "']}")
                        .at("/discarded"))
                .isEqualTo("1");
        assertThat(hub.admin()
                        .post("/admin/v1/dead-letters/replay", "{'filter': {'account': '17track'}}")
                        .at("/replayed"))
                .isEqualTo("89");
        hub.settle();

        assertThat(all.get(0).registration()).isEqualTo("STOPPED stopped");
        assertThat(batchesTo("register")).extracting(List::size).containsExactlyInAnyOrder(40, 40, 9);
    }

    @Test
    void aRefusedShipmentIsCorrectedUnderItsOwnId() {
        Shipped typo = Shipped.send(shop, "BADFORMAT1", "").await("NEEDS_CORRECTION invalid_number");
        Shipped zip = Shipped.send(shop, "NEEDSZIP01", "").await("NEEDS_CORRECTION details_required");
        Shipped carrier = Shipped.send(shop, "NOCARRIER1", "").await("NEEDS_CORRECTION carrier_not_detected");

        assertThat(typo.correct("{'tracking_number': 'NEEDSZIP01'}").status()).isEqualTo(409);
        assertThat(typo.correct("{'tracking_number': '1.2E+11'}").status()).isEqualTo(422);
        assertThat(hub.as("reader").patch("/v1/shipments/" + typo.id(), "{}").status())
                .isEqualTo(403);
        typo.correct("{'tracking_number': '" + NUMBER + "'}");
        zip.correct("{'destination_postal_code': '10115', 'destination_country': 'Germany'}");
        Shipped.send(shop, "NOCARRIER1", ", 'carrier': 'usps'");

        Stream.of(typo, zip, carrier).forEach(shipped -> shipped.await("REGISTERED"));
        assertThat(typo.at("tracking_number")).isEqualTo(NUMBER);
        assertThat(provider.charges()).isEqualTo(3);
    }

    @Test
    void correctingAWronglyDetectedCarrierLeavesAnotherTenantsParcelAlone() {
        Shipped own = Shipped.send(shop, "123456789012", "").await("REGISTERED");
        Shipped others = Shipped.send(hub.as("other"), "123456789012", "");

        own.correct("{'order_id': 'B-2'}");
        hub.settle();
        assertThat(provider.charges()).isOne();
        own.correct("{'carrier': 'fedex'}");
        hub.settle();

        assertThat(List.of(own.registration(), own.at("carrier"), own.at("order_id")))
                .containsExactly("REGISTERED", "fedex", "B-2");
        assertThat(others.at("carrier")).isEqualTo("usps");
        assertThat(batchesTo("stoptrack")).isEmpty();
    }

    @Test
    void trackingStopsAtTheProviderWhenItsLastShipmentStopsAndRestartsOnce() {
        Shipped own = Shipped.send(shop, NUMBER, "").await("REGISTERED");
        Shipped others = Shipped.send(hub.as("other"), NUMBER, "");

        own.steer("stop");
        hub.settle();
        assertThat(List.of(own.registration(), others.registration())).containsExactly("STOPPED stopped", "REGISTERED");
        assertThat(provider.isTracking(NUMBER)).isTrue();
        others.steer("stop");
        hub.settle();
        assertThat(provider.isTracking(NUMBER)).isFalse();

        own.steer("restart");
        own.await("REGISTERED");
        assertThat(provider.isTracking(NUMBER)).isTrue();
        hub.advance(Duration.ofHours(3));
        provider.expire(NUMBER);
        own.await("STOPPED stopped_by_provider").steer("restart");
        own.await("STOPPED restart_used");
        assertThat(provider.charges()).isOne();
    }

    @Test
    void aShipmentThatIsStoppedWhileItWaitsIsNeverPaidFor() {
        together(() -> Shipped.send(shop, NUMBER, "").steer("stop"));
        hub.settle();
        assertThat(batchesTo("register")).isEmpty();

        Shipped.send(shop, NUMBER, "").await("STOPPED stopped").steer("restart");
        eventually(() -> assertThat(provider.charges()).isOne());
    }

    @Test
    void afterShipTakesOneRecordACallAndIsFollowedLikewise() {
        TrackingSimulator afterShip = hub.simulator.afterShip();
        afterShip.setFaults(Faults.NONE.withHang(true));
        Shipped unanswered = Shipped.send(hub.as("duo"), NUMBER, "").await("UNKNOWN no_answer");
        afterShip.setFaults(Faults.NONE);
        List<Shipped> others = Shipped.sendAll(
                hub.as("duo"),
                "live",
                List.of(
                        "{'tracking_number': 'LV10000001', 'carrier': 'dhl-paket'}",
                        "{'tracking_number': 'BADFORMAT1'}"));
        letRetriesRun(1);

        unanswered.await("REGISTERED");
        assertThat(others)
                .extracting(Shipped::registration)
                .containsExactly("REGISTERED", "NEEDS_CORRECTION invalid_number");
        assertThat(afterShip.calls())
                .extracting(TrackingCall::endpoint)
                .containsExactly("create", "create", "create", "list");

        afterShip.scan(NUMBER, TrackingSimulator.Stage.IN_TRANSIT, hub.clock.instant());
        unanswered.awaitStatus("IN_TRANSIT");
        hub.advance(Duration.ofSeconds(1));
        afterShip.expire(NUMBER);
        unanswered.await("STOPPED stopped_by_provider").steer("restart");
        unanswered.await("REGISTERED");
        assertThat(afterShip.isTracking(NUMBER)).isTrue();
        assertThat(afterShip.charges()).isEqualTo(2);
    }

    @Test
    void aSecondTenantsCarrierIsTriedOnlyWhereDetectionFails() {
        var first = new ArrayList<Shipped>();
        together(() -> Stream.of(NUMBER, "NOCARRIER1").forEach(number -> {
            first.add(Shipped.send(shop, number, ""));
            Shipped.send(hub.as("other"), number, ", 'carrier': 'fedex'");
        }));

        assertThat(first)
                .extracting(shipped -> shipped.await("REGISTERED").at("carrier"))
                .containsExactly("ups", "fedex");
        assertThat(provider.charges()).isEqualTo(2);
    }

    @Test
    void aPausedTenantDoesNotHoldUpAParcelThatAnotherFollowsToo() {
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        Shipped own = Shipped.send(shop, "LV10000001", "");
        Shipped.send(shop, NUMBER, "");

        Shipped.send(hub.as("other"), NUMBER, "").await("REGISTERED");

        assertThat(own.registration()).isEqualTo("PENDING");
    }

    @Test
    void anUnknownThatNobodyWantsIsNotAskedAboutForEver() {
        provider.setFaults(Faults.NONE.withServerError(504));
        Shipped shipped = Shipped.send(shop, NUMBER, "").await("UNKNOWN no_answer");
        shipped.steer("stop");
        hub.advance(Duration.ofDays(3));
        eventually(
                () -> assertThat(hub.count("work WHERE lane LIKE 'tracking.%'")).isZero());
        provider.setFaults(Faults.NONE);

        shipped.steer("restart");

        shipped.await("REGISTERED");
        assertThat(provider.isTracking(NUMBER)).isTrue();
    }
}
