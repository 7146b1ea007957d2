package dev.barid.shipment;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import dev.barid.testing.Api;
import dev.barid.testing.Shipped;
import dev.barid.testing.TypeFiles;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ShipmentDelaysTest extends ShipmentHubTest {
    private static final Duration DAY = Duration.ofDays(1);

    @RegisterExtension
    final ToldTenantSettings settings = new ToldTenantSettings(hub);

    @RegisterExtension
    final TypeFiles types = new TypeFiles(hub);

    private final Api told = hub.as("told");

    @BeforeEach
    void tellOfDelays() {
        settings.set("shipment_notifications: {LATE: parcel, stuck: parcel}\nshipment_stuck_after: 3d");
    }

    private String promisedIn(Duration span) {
        return ", 'promised_by': '" + hub.clock.instant().plus(span) + "'";
    }

    private Shipped inTransit(String number, String more) {
        Shipped shipped = Shipped.send(told, number, more).await("REGISTERED");
        scan(number, Stage.IN_TRANSIT);
        return shipped.awaitStatus("IN_TRANSIT");
    }

    private List<String> delayCallbacks() {
        hub.settle();
        return hub.receiver.posts().stream()
                .map(post -> post.json().path("type").asString() + " "
                        + post.json().at("/data/tracking_number").asString(""))
                .filter(line -> line.matches("shipment.(late|stuck) .*"))
                .toList();
    }

    private List<String> toldOf() {
        return texts().stream().map(text -> text.split(" ", -1)[3]).toList();
    }

    private long timers() {
        hub.settle();
        return hub.count("work WHERE lane = 'updates.live'");
    }

    @Test
    void eachDelayIsAnnouncedOnceAndAScanPutsTheSilenceOff() {
        Shipped shipped = inTransit(NUMBER, FOR_A_GUEST + promisedIn(DAY));
        hub.advance(DAY.minusSeconds(2));
        assertThat(delayCallbacks()).isEmpty();

        hub.advance(Duration.ofSeconds(1));
        assertThat(delayCallbacks()).containsExactly("shipment.late " + NUMBER);
        assertThat(shipped.at("late")).isEqualTo("true");

        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.DOUBLED));
        scan(NUMBER, Stage.IN_TRANSIT);
        eventually(() -> assertThat(shipped.events("status")).hasSize(2));
        hub.advance(DAY.multipliedBy(3).minusSeconds(5));
        assertThat(toldOf()).containsExactly("LATE");
        hub.advance(Duration.ofSeconds(5));
        assertThat(toldOf()).containsExactly("LATE", "STUCK");
        assertThat(timers()).isZero();

        scan(NUMBER, Stage.IN_TRANSIT);
        eventually(() -> assertThat(shipped.events("status")).hasSize(3));
        shipped.correct("{" + promisedIn(DAY).substring(1) + "}");
        hub.advance(DAY.multipliedBy(4));
        assertThat(delayCallbacks()).containsExactly("shipment.late " + NUMBER, "shipment.stuck " + NUMBER);
        assertThat(toldOf()).containsExactly("LATE", "STUCK");
    }

    @Test
    void aParcelThatHasArrivedOrIsNotFollowedHasNoTimerAndNoDelay() {
        String promised = FOR_A_GUEST + promisedIn(DAY);
        for (Stage end : List.of(Stage.DELIVERED, Stage.AVAILABLE_FOR_PICKUP, Stage.RETURNED)) {
            String number = "1Z" + end.name().replace("_", "") + "1";
            Shipped shipped = inTransit(number, promised);
            assertThat(timers()).isOne();
            scan(number, end);
            eventually(() -> assertThat(shipped.events("status")).hasSize(2));
        }
        inTransit("1ZSTOPPED1", promised).steer("stop");
        Shipped.send(told, "BADFORMAT1", promised).await("NEEDS_CORRECTION invalid_number");
        // This tenant has no callback, and no notification of a delay.
        Shipped.send(shop, "1ZUNHEARD1", promised).await("REGISTERED");
        assertThat(timers()).isZero();

        hub.advance(DAY.multipliedBy(4));

        assertThat(delayCallbacks()).isEmpty();
        assertThat(texts()).isEmpty();
    }

    @Test
    void aDeliveryWhosePushWaitsOrWasLostComesBeforeTheDelay() throws Exception {
        Shipped waiting = inTransit("1ZWAITING1", FOR_A_GUEST + promisedIn(Duration.ofHours(1)));
        Shipped lost = inTransit("1ZLOST0001", FOR_A_GUEST + promisedIn(DAY.multipliedBy(2)));
        hub.settle();
        hub.withRouteStopped("updates.live", () -> {
            scan("1ZWAITING1", Stage.DELIVERED);
            eventually(() -> assertThat(hub.count("parcel_update")).isOne());
            hub.clock.advance(Duration.ofHours(2));
        });
        waiting.awaitStatus("DELIVERED");

        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        scan("1ZLOST0001", Stage.DELIVERED);
        hub.advance(DAY.multipliedBy(2));

        lost.awaitStatus("DELIVERED");
        assertThat(delayCallbacks()).isEmpty();
    }

    @Test
    void anImportOfOldParcelsTellsNoCustomerOfWhatHappenedBeforeIt() {
        String overdue = FOR_A_GUEST + promisedIn(DAY.negated());
        List<Shipped> old = Shipped.sendAll(
                told,
                "backfill",
                Stream.of("1ZFORGOTTEN1", "1ZLOSTLONGAGO1")
                        .map(number -> "{'tracking_number': '" + number + "'" + overdue + "}")
                        .toList());
        old.forEach(shipped -> shipped.await("REGISTERED"));
        provider.scan("1ZLOSTLONGAGO1", Stage.IN_TRANSIT, hub.clock.instant().minus(DAY.multipliedBy(4)));
        old.get(1).awaitStatus("IN_TRANSIT");

        hub.advance(DAY.multipliedBy(4));

        assertThat(delayCallbacks())
                .containsExactlyInAnyOrder("shipment.late 1ZLOSTLONGAGO1", "shipment.stuck 1ZLOSTLONGAGO1");
        assertThat(texts()).isEmpty();
    }

    @Test
    void aShipmentThatComesOverdueWaitsAnHourForItsFirstStatus() {
        String overdue = FOR_A_GUEST + promisedIn(Duration.ofHours(-5));
        Shipped arrived = Shipped.send(told, "1ZARRIVED1", overdue).await("REGISTERED");
        Shipped.send(told, "1ZUNSCANNED1", overdue).await("REGISTERED");
        hub.advance(Duration.ofMinutes(59));
        scan("1ZARRIVED1", Stage.DELIVERED);
        arrived.awaitStatus("DELIVERED");
        assertThat(delayCallbacks()).isEmpty();

        hub.advance(Duration.ofMinutes(1));
        assertThat(delayCallbacks()).containsExactly("shipment.late 1ZUNSCANNED1");

        // A label that was never used is for the tenant to look into.
        hub.advance(DAY.multipliedBy(3));
        assertThat(delayCallbacks()).containsExactly("shipment.late 1ZUNSCANNED1", "shipment.stuck 1ZUNSCANNED1");
        assertThat(toldOf()).containsExactly("LATE");
    }

    @Test
    void whatAnEarlierVersionStoredIsAnnouncedOnlyIfItGetsStuckFromNowOn() {
        inTransit("1ZSTUCKBEFORE1", FOR_A_GUEST);
        hub.advance(DAY.multipliedBy(2));
        inTransit("1ZSTUCKLATER1", FOR_A_GUEST);
        hub.settle();
        hub.jdbc().sql("DELETE FROM work WHERE lane = 'updates.live'").update();
        hub.jdbc()
                .sql("UPDATE shipment SET announced_delays = NULL, delay_timer = NULL")
                .update();
        hub.clock.advance(DAY.multipliedBy(2));

        hub.advance(Duration.ZERO);
        hub.advance(DAY.multipliedBy(2));

        assertThat(delayCallbacks()).containsExactly("shipment.stuck 1ZSTUCKLATER1");
    }

    @Test
    void theTimerFollowsACorrectionAndTheMessageHasTheLinkTheCarrierAndTheEstimate() {
        types.define("parcel", """
                class: normal
                channels: [sms]
                params: {carrier_name: {}, tracking_url: {}, estimated_delivery: {type: date}, promised_by: {type: date}}
                templates: {1: {sms: {body: "{{carrier_name}}|{{promised_by.value}}|{{estimated_delivery}}|{{tracking_url}}"}}}
                """);
        ZoneId zone = ZoneId.of("America/Los_Angeles");
        LocalDate today = LocalDate.ofInstant(hub.clock.instant(), zone);
        Shipped shipped = Shipped.send(
                        told,
                        "1ZTYPO0001",
                        ", 'promised_by': '" + today + "', 'recipient': {'phone': '" + PHONE
                                + "', 'locale': 'de', 'time_zone': '" + zone + "'}")
                .await("REGISTERED");
        shipped.correct("{'tracking_number': '00340434161094042557', 'carrier': 'DHL Paket'}");
        shipped.await("REGISTERED");
        provider.estimate("00340434161094042557", LocalDate.of(2099, 3, 1), LocalDate.of(2099, 3, 4));
        provider.scan("00340434161094042557", Stage.IN_TRANSIT, hub.clock.instant());
        shipped.awaitStatus("IN_TRANSIT");

        hub.advance(Duration.between(hub.clock.instant(), today.plusDays(1).atStartOfDay(zone))
                .minusMillis(1));
        assertThat(texts()).isEmpty();
        hub.advance(Duration.ofMillis(1));

        assertThat(texts()).containsExactly("DHL Paket|" + today + "|4. März 2099|" + shipped.at("tracking_url"));
    }

    @Test
    void aLookUpThatFailsIsTriedAgainBeforeTheDelay() {
        Shipped lost = inTransit("1ZLOST0001", FOR_A_GUEST + promisedIn(DAY.multipliedBy(2)));
        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        scan("1ZLOST0001", Stage.DELIVERED);
        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD).withServerError(503));
        int before = provider.calls().size();

        hub.advance(DAY.multipliedBy(2));
        eventually(() -> assertThat(provider.calls().size()).isGreaterThan(before));
        assertThat(delayCallbacks()).isEmpty();

        provider.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        hub.advance(Duration.ofHours(1));
        lost.awaitStatus("DELIVERED");
        assertThat(delayCallbacks()).isEmpty();
    }

    @Test
    void aTypesOwnDefaultLinkIsKept() {
        types.define("parcel", """
                {class: normal, channels: [sms], params: {tracking_url: {default: "https://shop.example/orders"}},
                 templates: {1: {sms: {body: "{{tracking_url}}"}}}}""");
        inTransit(NUMBER, FOR_A_GUEST + promisedIn(Duration.ofHours(1)));

        hub.advance(Duration.ofHours(1));

        assertThat(texts()).containsExactly("https://shop.example/orders");
    }

    @Test
    void aTenantsOwnLinkIsKept() {
        types.define("parcel", """
                class: normal
                channels: [sms]
                params: {tracking_url: {}}
                templates: {1: {sms: {body: "{{tracking_url}}"}}}
                """);
        inTransit(
                NUMBER,
                FOR_A_GUEST + promisedIn(Duration.ofHours(1))
                        + ", 'params': {'tracking_url': 'https://shop.example/1'}");

        hub.advance(Duration.ofHours(1));

        assertThat(texts()).containsExactly("https://shop.example/1");
    }
}
