package dev.barid.shipment.intake;

import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.DELIVERED;
import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.INFO_RECEIVED;
import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.IN_TRANSIT;
import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.OUT_FOR_DELIVERY;
import static dev.barid.simulator.core.tracking.TrackingSimulator.Stage.RETURNED;
import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.shipment.ShipmentHubTest;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.Shipped;
import jakarta.jms.JMSException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.env.Environment;

/** One number for several orders: in one parcel, or in one parcel after another. */
@Tag("slow")
class ReusedNumberTest extends ShipmentHubTest {

    private static final String SECOND_PHONE = "+447400100002";
    private static final String FOR_ANOTHER = ", 'order_id': 'B-2', 'recipient': {'phone': '" + SECOND_PHONE + "'}";

    private List<String> messages() {
        hub.settle();
        return twilio.calls().stream()
                .map(call -> call.to() + call.text().replaceAll("friend:| \\(.*", ""))
                .toList();
    }

    private Shipped delivered(String more) {
        Shipped shipped = Shipped.send(shop, NUMBER, more).await("REGISTERED");
        scan(NUMBER, DELIVERED);
        return shipped.awaitStatus("DELIVERED");
    }

    @Test
    void twoOrdersInOneParcelAreTwoShipmentsOnOneRegistration() {
        Shipped first = Shipped.send(shop, NUMBER, FOR_A_GUEST).await("REGISTERED");
        Shipped second = Shipped.send(shop, NUMBER, FOR_ANOTHER);

        assertThat(second).isNotEqualTo(first).isEqualTo(Shipped.send(shop, NUMBER, FOR_ANOTHER));
        assertThat(Shipped.send(shop, NUMBER, "")).isEqualTo(first);
        assertThat(second.correct("{'order_id': 'A-1'}").status()).isEqualTo(409);
        scan(NUMBER, OUT_FOR_DELIVERY);
        second.awaitStatus("OUT_FOR_DELIVERY");
        first.steer("stop");
        scan(NUMBER, DELIVERED);
        second.awaitStatus("DELIVERED");

        assertThat(messages())
                .containsExactlyInAnyOrder(
                        PHONE + " A-1 is OUT_FOR_DELIVERY",
                        SECOND_PHONE + " B-2 is OUT_FOR_DELIVERY",
                        SECOND_PHONE + " B-2 is DELIVERED");
        assertThat(timesSent(NUMBER)).isOne();
    }

    @Test
    void aFileAndAJmsProducerAddOrdersToAParcelLikewise() throws JMSException {
        shop.postExactly(
                "/v1/imports/shipments", "Tracking Number,Order\n%1$s,A-1\n%1$s,B-2\n%1$s,A-1\n".formatted(NUMBER));
        int port = hub.bean(Environment.class).getRequiredProperty("barid.broker.port", Integer.class);
        try (var producer = new JmsProducer(port, "shop", "shop-key")) {
            producer.session
                    .createProducer(new ActiveMQQueue("barid.in.shop.shipments"))
                    .send(producer.text("{'shipments': [{'tracking_number': '" + NUMBER + "', 'order_id': 'C-3'}]}"));
        }

        eventually(() -> assertThat(
                        shop.get("/v1/shipments?registration=registered").json().findValuesAsString("order_id"))
                .containsExactlyInAnyOrder("A-1", "B-2", "C-3"));
        assertThat(timesSent(NUMBER)).isOne();
    }

    @Test
    void aFinishedShipmentAndALaterParcelUnderItsNumberHearNothingOfEachOther() {
        Shipped first = delivered(FOR_A_GUEST);

        Shipped second = Shipped.send(shop, NUMBER, FOR_ANOTHER).await("REGISTERED");
        hub.settle();
        assertThat(second.at("status")).isEmpty();
        assertThat(second.events("status")).isEmpty();
        scan(NUMBER, OUT_FOR_DELIVERY);
        second.awaitStatus("OUT_FOR_DELIVERY");
        scan(NUMBER, DELIVERED);
        second.awaitStatus("DELIVERED");

        assertThat(second.events("status")).containsExactly("OUT_FOR_DELIVERY", "DELIVERED");
        assertThat(first.events("status")).containsExactly("DELIVERED");
        assertThat(first.registration()).isEqualTo("STOPPED number_reused");
        assertThat(Shipped.send(shop, NUMBER, FOR_A_GUEST)).isEqualTo(first);
        assertThat(shop.post("/v1/shipments/" + first.id() + "/restart", "").status())
                .isEqualTo(409);
        assertThat(messages())
                .containsExactlyInAnyOrder(
                        PHONE + " A-1 is DELIVERED",
                        SECOND_PHONE + " B-2 is OUT_FOR_DELIVERY",
                        SECOND_PHONE + " B-2 is DELIVERED");
        assertThat(provider.charges()).isOne();
        second.steer("stop");
        eventually(() -> assertThat(provider.isTracking(NUMBER)).isFalse());
    }

    @ParameterizedTest
    @CsvSource({"1, 10115, DELIVERED", "72, 10115, ''", "1, 80331, ''"})
    void anOrderSentJustAfterADeliveryToItsPostalCodeWasInThatParcelIfNoScanFollows(
            int hoursLater, String postalCode, String status) {
        delivered(FOR_A_GUEST + ", 'destination_postal_code': '10115'");
        hub.advance(Duration.ofHours(hoursLater));
        Shipped second = Shipped.send(shop, NUMBER, FOR_ANOTHER + ", 'destination_postal_code': '" + postalCode + "'")
                .await("REGISTERED");
        if (provider.charges() > 1) {
            // A new record finds the carrier's old scans again.
            provider.scan(NUMBER, DELIVERED, hub.clock.instant().minus(Duration.ofHours(hoursLater + 1)));
        }

        hub.advance(Duration.ofHours(25));

        assertThat(second.at("status")).isEqualTo(status);
        assertThat(messages()).filteredOn(text -> text.startsWith(SECOND_PHONE)).hasSize(status.isEmpty() ? 0 : 1);
    }

    @Test
    void aParcelThatWasReturnedIsFinishedTooAndAnotherRecipientWithNoOrderIsAnotherShipment() {
        Shipped first = Shipped.send(shop, NUMBER, ", 'user_id': 'u1'").await("REGISTERED");
        scan(NUMBER, RETURNED);
        first.awaitStatus("EXCEPTION");

        Shipped second = Shipped.send(shop, NUMBER, ", 'user_id': 'u2'").await("REGISTERED");
        scan(NUMBER, IN_TRANSIT);

        second.awaitStatus("IN_TRANSIT");
        assertThat(first.at("status")).isEqualTo("EXCEPTION");
        assertThat(Shipped.send(shop, NUMBER, ", 'user_id': 'u2'")).isEqualTo(second);
    }

    @ParameterizedTest
    @EnumSource(Provider.class)
    void eachLaterParcelIsTrackedEvenAfterTheProvidersOneRestartIsUsed(Provider kind) {
        TrackingSimulator tracking = kind == Provider.AFTERSHIP ? hub.simulator.afterShip() : provider;
        Api tenant = kind == Provider.AFTERSHIP ? hub.as("duo") : shop;
        for (int order = 1; order <= 3; order++) {
            Shipped shipped = Shipped.send(tenant, NUMBER, ", 'order_id': 'A-" + order + "'")
                    .await("REGISTERED");
            assertThat(tracking.isTracking(NUMBER)).isTrue();
            hub.advance(Duration.ofHours(3));
            tracking.scan(NUMBER, DELIVERED, hub.clock.instant());
            assertThat(shipped.awaitStatus("DELIVERED").events("status")).hasSize(1);
            tracking.expire(NUMBER);
            hub.advance(Duration.ofSeconds(1));
        }
        assertThat(tracking.charges()).isEqualTo(2);
    }

    enum Provider {
        TRACK17,
        AFTERSHIP
    }

    @Test
    void theEndOfTheEarlierParcelsTrackingDoesNotEndTheLaterOnes() {
        delivered(FOR_A_GUEST);
        Shipped second = Shipped.send(shop, NUMBER, FOR_ANOTHER).await("REGISTERED");
        hub.advance(Duration.ofHours(3));

        provider.expire(NUMBER);

        eventually(() -> assertThat(provider.isTracking(NUMBER)).isTrue());
        second.await("REGISTERED");
    }

    @Test
    void aLaterParcelToAnotherPostalCodeIsRegisteredWithThatCode() {
        Shipped first = Shipped.send(shop, "NEEDSZIP01", FOR_A_GUEST + ", 'destination_postal_code': '10115'")
                .await("REGISTERED");
        scan("NEEDSZIP01", DELIVERED);
        first.awaitStatus("DELIVERED");

        Shipped second = Shipped.send(shop, "NEEDSZIP01", FOR_ANOTHER + ", 'destination_postal_code': '80331'")
                .await("REGISTERED");
        scan("NEEDSZIP01", IN_TRANSIT);

        assertThat(second.awaitStatus("IN_TRANSIT").events("status")).hasSize(1);
        assertThat(provider.charges()).isEqualTo(2);
    }

    @Test
    void aLaterParcelThatWasScannedBeforeItsOrderCameIsThatOrdersAlone() {
        Shipped first = delivered(FOR_A_GUEST);
        eventually(() -> assertThat(figures().at("/scans/pushes").asInt()).isOne());
        hub.advance(Duration.ofDays(3));
        scan(NUMBER, INFO_RECEIVED);
        scan(NUMBER, IN_TRANSIT);
        eventually(() -> assertThat(figures().at("/scans/pushes").asInt()).isEqualTo(2));

        Shipped second = Shipped.send(hub.as("other"), NUMBER, FOR_ANOTHER);

        assertThat(second.awaitStatus("IN_TRANSIT").events("status")).containsExactly("INFO_RECEIVED", "IN_TRANSIT");
        assertThat(first.events("status")).containsExactly("DELIVERED");
    }

    @Test
    void anOldParcelThatOnlyTheProviderKnewGivesWayToTheShipmentsOwn() {
        Shipped shipped = Shipped.send(shop, NUMBER, FOR_A_GUEST).await("REGISTERED");
        provider.scan(NUMBER, DELIVERED, hub.clock.instant().minus(Duration.ofDays(100)));
        shipped.awaitStatus("DELIVERED");

        scan(NUMBER, OUT_FOR_DELIVERY);

        assertThat(shipped.awaitStatus("OUT_FOR_DELIVERY").events("status")).containsExactly("OUT_FOR_DELIVERY");
        assertThat(messages()).containsExactly(PHONE + " A-1 is OUT_FOR_DELIVERY");
    }

    @Test
    void twoImportedOrdersShareAParcelThatWasDeliveredBeforeEitherCame() {
        String item = "{'tracking_number': '" + NUMBER + "'%s}";
        Shipped first = Shipped.sendAll(shop, "backfill", List.of(item.formatted(FOR_A_GUEST)))
                .get(0)
                .await("REGISTERED");
        provider.scan(NUMBER, DELIVERED, hub.clock.instant().minusSeconds(3_600));
        first.awaitStatus("DELIVERED");

        Shipped second = Shipped.sendAll(shop, "backfill", List.of(item.formatted(FOR_ANOTHER)))
                .get(0);

        assertThat(second.at("status")).isEqualTo("DELIVERED");
        assertThat(messages()).isEmpty();
    }

    @Test
    void anOrderBeyondTheMostForOneNumberIsRefusedAndStopsNoOther() {
        List<String> items = IntStream.rangeClosed(0, 501)
                .mapToObj(order -> "{'tracking_number': '" + (order == 501 ? NUMBER : "LV10000001")
                        + "', 'order_id': 'A-" + order + "'}")
                .toList();

        Api.Answer answer = shop.post("/v1/shipments", "{'shipments': " + items + "}");

        assertThat(answer.at("/shipments/500/error/reason")).contains("500 orders");
        assertThat(answer.json().findValuesAsString("shipment_id")).hasSize(501).doesNotHaveDuplicates();
    }
}
