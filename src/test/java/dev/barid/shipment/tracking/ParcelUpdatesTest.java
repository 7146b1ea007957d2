package dev.barid.shipment.tracking;

import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.DELIVERED;
import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.IN_TRANSIT;
import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.OUT_FOR_DELIVERY;
import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.RETURNED;
import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.db.Database;
import dev.barid.shipment.ShipmentHubTest;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.Receiver;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import java.io.IOException;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;

@Tag("slow")
class ParcelUpdatesTest extends ShipmentHubTest {

    private static final String DELIVERED_TEXT = "friend: A-1 is DELIVERED (ups " + NUMBER + ")";

    private static String sample(String name) throws IOException {
        return new ClassPathResource("17track/" + name + ".json").getContentAsString(UTF_8);
    }

    private void push(String body) {
        assertThat(provider.post(body)).isEqualTo(200);
        hub.settle();
    }

    private List<String> callbacks() {
        hub.settle();
        return hub.receiver.posts().stream()
                .map(Receiver.Post::json)
                .sorted(comparing(event -> event.at("/data/version").asInt()))
                .map(event -> event.path("type").asString())
                .toList();
    }

    @Test
    void theSampleOfADeliveryGivesItsScansInOrderAndTellsNobodyOfWhatIsLongPast() throws IOException {
        Shipped shipped = Shipped.send(shop, NUMBER, FOR_A_GUEST).await("REGISTERED");

        push(sample("updated-delivered"));
        push(sample("updated-delivered"));

        assertThat(shipped.at("status") + " " + shipped.at("sub_status")).isEqualTo("DELIVERED Delivered_Other");
        assertThat(shipped.events("status"))
                .containsExactly("INFO_RECEIVED", "IN_TRANSIT", "OUT_FOR_DELIVERY", "DELIVERED");
        assertThat(shipped.events("occurred_at")).endsWith("2026-03-06T00:41:09Z");
        assertThat(texts()).isEmpty();
        push(sample("stopped"));
        assertThat(shipped.registration() + " " + shipped.at("status"))
                .isEqualTo("STOPPED stopped_by_provider DELIVERED");
    }

    @Test
    void aShipmentIsReadWithTheEventsThatItHadAtThatInstant() throws Exception {
        Shipped shipped = Shipped.send(shop, NUMBER, "").await("REGISTERED");
        push(sample("updated-delivered"));

        try (Connection writer = hub.bean(Database.class).getConnection();
                var statement = writer.createStatement()) {
            writer.setAutoCommit(false);
            statement.execute("LOCK TABLE timeline");
            var events = CompletableFuture.supplyAsync(() -> shipped.events("status"));
            eventually(() -> assertThat(hub.count("pg_locks WHERE relation = 'timeline'::regclass AND NOT granted"))
                    .isPositive());
            statement.execute("DELETE FROM timeline");
            writer.commit();

            assertThat(events.join()).endsWith("DELIVERED");
        }
    }

    @Test
    void scansWithNoTimeAreKeptInTheCarriersOrder() throws IOException {
        Shipped shipped = Shipped.send(shop, "00340999000000004711", ", 'carrier': 'dhl-paket'")
                .await("REGISTERED");

        push(sample("updated-null-times"));
        push(sample("updated-null-times").replace("06:20:05Z", "07:20:05Z"));

        assertThat(shipped.events("occurred_at")).containsExactly("", "", "2026-03-11T03:52:00Z");
        assertThat(shipped.events("description")).startsWith("Auftragsdaten übermittelt", "Sendung übernommen");
    }

    @Test
    void aHandOverThatTwoCarriersReportIsTwoEvents() throws IOException {
        Shipped shipped = Shipped.send(shop, "LZ000471101CN", "").await("REGISTERED");

        push(sample("updated-two-carriers"));

        assertThat(shipped.events("occurred_at"))
                .isSorted()
                .filteredOn("2026-03-12T13:40:00Z"::equals)
                .hasSize(2);
        assertThat(shipped.events("carrier")).startsWith("china-post").endsWith("usps");
    }

    @Test
    void aStatusThatTheHubDoesNotKnowIsKeptAndAlertedOn() throws IOException {
        Shipped shipped = Shipped.send(shop, NUMBER, "").await("REGISTERED");
        push(sample("updated-delivered"));

        push(sample("updated-delivered")
                .replace("\"status\": \"Delivered\"", "\"status\": \"Teleported\"")
                .replace("01:12:40Z", "02:12:40Z"));

        assertThat(shipped.at("status") + " " + shipped.at("provider_status")).isEqualTo("DELIVERED Teleported");
        eventually(() -> assertThat(hub.alerts()).contains("unmapped_event 17track"));
    }

    @Test
    void aBadSignatureStoresNothingAndAnotherSystemsParcelIsKeptApart() throws IOException {
        Shipped shipped = Shipped.send(shop, NUMBER, ", 'carrier': 'usps'").await("REGISTERED");

        assertThat(new Api(hub.url(), "")
                        .unchecked("POST", "/webhooks/17track", sample("stopped"), "sign", "00")
                        .status())
                .isEqualTo(403);
        assertThat(hub.count("unmatched_event")).isZero();
        push(sample("updated-delivered"));

        assertThat(shipped.at("status")).isEmpty();
        assertThat(hub.count("unmatched_event")).isOne();
    }

    @Test
    void doubledPushesTellTheCustomerAndTheTenantOnceAndTwoScansWithOneStatusStayTwo() {
        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.DOUBLED));
        Shipped shipped = Shipped.send(hub.as("told"), NUMBER, FOR_A_GUEST).await("REGISTERED");

        Stream.of(IN_TRANSIT, IN_TRANSIT, DELIVERED, DELIVERED).forEach(stage -> scan(NUMBER, stage));
        eventually(() -> assertThat(shipped.events("status"))
                .containsExactly("IN_TRANSIT", "IN_TRANSIT", "DELIVERED", "DELIVERED"));

        assertThat(texts()).containsExactly(DELIVERED_TEXT);
        assertThat(callbacks())
                .filteredOn(type -> type.startsWith("shipment."))
                .containsExactly("shipment.in_transit", "shipment.delivered");
        new Sent(hub.as("told"), shipped.json().at("/notification_ids/0").asString()).await("DELIVERED");
    }

    @Test
    void oldSnapshotsThatArriveLateChangeNothingAndAFirstOneTellsOnlyItsOwnStatus() {
        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        Shipped shipped = Shipped.send(shop, NUMBER, FOR_A_GUEST).await("REGISTERED");
        Stream.of(IN_TRANSIT, OUT_FOR_DELIVERY, DELIVERED).forEach(stage -> scan(NUMBER, stage));

        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.REVERSED));
        provider.releaseHeldPushes();
        eventually(() -> assertThat(figures().at("/scans/pushes").asInt()).isEqualTo(3));

        assertThat(shipped.at("status")).isEqualTo("DELIVERED");
        assertThat(shipped.events("status")).hasSize(3);
        assertThat(figures().at("/scans/stale").asInt()).isEqualTo(2);
        assertThat(texts()).containsExactly(DELIVERED_TEXT);
    }

    @Test
    void aDeliveredParcelCanBeReturned() {
        Shipped shipped = Shipped.send(shop, NUMBER, "").await("REGISTERED");
        scan(NUMBER, DELIVERED);
        shipped.awaitStatus("DELIVERED");

        scan(NUMBER, RETURNED);

        assertThat(shipped.awaitStatus("EXCEPTION").at("sub_status")).isEqualTo("Exception_Returned");
    }

    @Test
    void aBackfillsHistoryTellsNobodyAndWhatHappensAfterItDoes() {
        Shipped shipped = Shipped.sendAll(
                        shop, "backfill", List.of("{'tracking_number': '" + NUMBER + "'" + FOR_A_GUEST + "}"))
                .get(0)
                .await("REGISTERED");

        scan(NUMBER, OUT_FOR_DELIVERY);
        shipped.awaitStatus("OUT_FOR_DELIVERY");
        assertThat(texts()).isEmpty();
        scan(NUMBER, DELIVERED);
        shipped.awaitStatus("DELIVERED");

        assertThat(texts()).containsExactly(DELIVERED_TEXT);
    }

    @Test
    void aSecondTenantsUserIsToldOfARecentStatusAtOnceWithItsOwnParameters() {
        Shipped others = Shipped.send(hub.as("other"), NUMBER, "").await("REGISTERED");
        scan(NUMBER, DELIVERED);
        others.awaitStatus("DELIVERED");
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "'}");

        Shipped.send(
                shop, NUMBER, ", 'order_id': '{{x}}', 'user_id': 'u1', 'params': {'first_name': 'Sam', 'unused': 1}");

        assertThat(texts()).containsExactly("Sam: {{x}} is DELIVERED (ups " + NUMBER + ")");
    }

    @Test
    void aMissingParameterShowsInTheDeliveryAndAStoppedShipmentHearsNothing() {
        Shipped noOrder = Shipped.send(shop, NUMBER, ", 'recipient': {'phone': '" + PHONE + "'}")
                .await("REGISTERED");
        Shipped.send(hub.as("told"), NUMBER, FOR_A_GUEST).steer("stop");

        scan(NUMBER, DELIVERED);
        noOrder.awaitStatus("DELIVERED");

        assertThat(texts()).isEmpty();
        assertThat(callbacks()).isEmpty();
        new Sent(shop, noOrder.json().at("/notification_ids/0").asString()).await("SUPPRESSED invalid_params");
    }

    @Test
    void aTenantHearsOfAShipmentThatNeedsCorrection() {
        Shipped.send(hub.as("told"), "BADFORMAT1", "").await("NEEDS_CORRECTION invalid_number");

        assertThat(callbacks()).containsExactly("shipment.needs_correction");
    }

    @Test
    void onlyAShipmentThatHasGoneQuietIsLookedUpAndEverMoreRarely() {
        Shipped quiet = Shipped.send(shop, "LV10000001", "").await("REGISTERED");
        Shipped delivered = Shipped.send(shop, NUMBER, "").await("REGISTERED");
        scan(NUMBER, DELIVERED);
        delivered.awaitStatus("DELIVERED");

        var lookUpsByDay = new ArrayList<Integer>();
        for (int day = 1; day <= 4; day++) {
            hub.advance(Duration.ofDays(1).plusSeconds(day == 1 ? 0 : 10));
            lookUpsByDay.add(batchesTo("gettrackinfo").size());
        }

        assertThat(lookUpsByDay).containsExactly(1, 2, 2, 3);
        assertThat(batchesTo("gettrackinfo")).containsOnly(List.of(quiet.at("tracking_number")));
    }

    @Test
    void aLookUpThatFindsAnAfterShipTrackingInactiveStopsTheShipmentUntilItIsRestarted() {
        TrackingSimulator afterShip = hub.simulator.afterShip();
        Shipped shipped = Shipped.send(hub.as("duo"), NUMBER, "").await("REGISTERED");
        afterShip.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        afterShip.expire(NUMBER);

        hub.advance(Duration.ofDays(1));

        shipped.await("STOPPED stopped_by_provider").steer("restart");
        shipped.await("REGISTERED");
        assertThat(afterShip.isTracking(NUMBER)).isTrue();
    }

    @Test
    void pushesThatTheProviderGaveUpOnAreFetched() {
        List<Shipped> missed = Shipped.send(shop, "live", numbers("LV", 45));
        Shipped.send(shop, NUMBER, "");
        hub.settle();
        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Stream.of(numbers("LV", 45)).forEach(number -> scan(number, DELIVERED));

        hub.advance(Duration.ofMinutes(11));

        missed.forEach(shipped -> shipped.awaitStatus("DELIVERED"));
        assertThat(batchesTo("gettrackinfo").stream().flatMap(List::stream))
                .containsExactlyInAnyOrder(numbers("LV", 45));
    }

    @Test
    void theCustomerIsNotToldWhatHappenedLongBeforeARestart() {
        Shipped shipped = Shipped.send(shop, NUMBER, FOR_A_GUEST).await("REGISTERED");
        scan(NUMBER, IN_TRANSIT);
        shipped.awaitStatus("IN_TRANSIT").steer("stop");
        Instant deliveredAt = hub.clock.instant().plusSeconds(60);
        hub.advance(Duration.ofDays(3));
        shipped.steer("restart");
        shipped.await("REGISTERED");

        provider.scan(NUMBER, DELIVERED, deliveredAt);

        shipped.awaitStatus("DELIVERED");
        assertThat(texts()).isEmpty();
    }

    @Test
    void aCorrectionThatLeavesTheParcelAsItIsAndASecondDeliveryTellNothingAgain() {
        Shipped shipped = Shipped.send(hub.as("told"), NUMBER, FOR_A_GUEST).await("REGISTERED");
        scan(NUMBER, DELIVERED);
        shipped.awaitStatus("DELIVERED").correct("{'carrier': 'ups', 'destination_postal_code': '10115'}");
        assertThat(callbacks()).containsOnlyOnce("shipment.delivered");

        Stream.of(RETURNED, DELIVERED).forEach(stage -> scan(NUMBER, stage));
        eventually(() -> assertThat(shipped.events("status")).hasSize(3));

        assertThat(texts()).containsExactly(DELIVERED_TEXT);
    }

    @Test
    void anotherSystemsParcelUnderAnotherCarrierIsNotTakenForOneWhoseCarrierWasDetected() throws IOException {
        Shipped shipped = Shipped.send(shop, NUMBER, "").await("REGISTERED");

        push(sample("updated-delivered").replace("100002", "100003"));

        assertThat(shipped.at("status")).isEmpty();
    }

    @Test
    void twoParcelsThatTheProviderHoldsAsOneAreNotStoppedWhileOneIsFollowed() {
        Shipped own = Shipped.send(shop, NUMBER, ", 'carrier': 'ups'").await("REGISTERED");
        Shipped others =
                Shipped.send(hub.as("other"), NUMBER, ", 'carrier': 'fedex'").await("REGISTERED");
        hub.jdbc().sql("UPDATE parcel SET provider_carrier = '100002'").update();

        others.steer("stop");
        hub.settle();

        assertThat(batchesTo("stoptrack")).isEmpty();
        assertThat(own.registration()).isEqualTo("REGISTERED");
    }
}
