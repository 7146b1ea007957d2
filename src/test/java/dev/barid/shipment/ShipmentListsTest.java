package dev.barid.shipment;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import dev.barid.testing.Api;
import dev.barid.testing.Shipped;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ShipmentListsTest extends ShipmentHubTest {
    private Instant hoursAgo(int hours) {
        return hub.clock.instant().minus(Duration.ofHours(hours));
    }

    private Shipped scanned(String number, String more, Stage stage, int hoursAgo) {
        Shipped shipped = Shipped.send(shop, number, more).await("REGISTERED");
        provider.scan(number, stage, hoursAgo(hoursAgo));
        eventually(() -> assertThat(shipped.events("status")).hasSize(1));
        return shipped;
    }

    /** Reads a page of one at a time, so that every list's cursor is used. */
    private List<String> listed(String query) {
        var numbers = new ArrayList<String>();
        String cursor = "";
        for (int page = 0; page < 10; page++) {
            JsonNode answer =
                    shop.get("/v1/shipments?limit=1&" + query + cursor).json();
            numbers.addAll(answer.findValuesAsString("tracking_number"));
            if (answer.path("next_cursor").isNull()) {
                break;
            }
            cursor = "&cursor=" + answer.path("next_cursor").asString();
        }
        return numbers;
    }

    @Test
    void filtersCombineAndListOnlyTheTenantsOwn() {
        String late = ", 'promised_by': '" + hoursAgo(1) + "'";
        scanned("1ZLATE1", late + ", 'user_id': 'u1'", Stage.IN_TRANSIT, 2);
        scanned("1ZBOTH1", ", 'user_id': 'u2', 'promised_by': '" + hoursAgo(30) + "'", Stage.DELIVERY_FAILED, 80);
        scanned(
                "1ZSILENT1",
                ", 'user_id': 'u1', 'order_id': 'A-1', 'promised_by': 'March 4, 2099'",
                Stage.IN_TRANSIT,
                100);
        scanned("1ZARRIVED1", late, Stage.DELIVERED, 100);
        scanned("1ZSTOPPED1", late, Stage.IN_TRANSIT, 100).steer("stop");
        Shipped.send(shop, "BADFORMAT1", late).await("NEEDS_CORRECTION invalid_number");
        Shipped.send(hub.as("other"), "1ZOTHERS1", late + ", 'user_id': 'u1'").await("REGISTERED");

        assertThat(listed("late=true"))
                .startsWith("1ZBOTH1")
                .containsExactlyInAnyOrder("1ZBOTH1", "1ZLATE1", "BADFORMAT1");
        assertThat(listed("late=false")).containsExactly("1ZSILENT1", "1ZARRIVED1", "1ZSTOPPED1");
        assertThat(listed("silent_for=72h")).containsExactly("1ZSILENT1", "1ZBOTH1");
        assertThat(listed("silent_for=72h&late=true")).containsExactly("1ZBOTH1");
        assertThat(listed("status=IN_TRANSIT")).containsExactly("1ZLATE1", "1ZSILENT1", "1ZSTOPPED1");
        assertThat(listed("status=in_transit&registration=STOPPED")).containsExactly("1ZSTOPPED1");
        assertThat(listed("status=IN_TRANSIT&late=true")).containsExactly("1ZLATE1");
        assertThat(listed("user_id=u1")).containsExactly("1ZLATE1", "1ZSILENT1");
        assertThat(listed("user_id=u1&silent_for=3d")).containsExactly("1ZSILENT1");
        assertThat(listed("order_id=A-1&late=true")).isEmpty();
        assertThat(listed("tracking_number=1ZBOTH1&user_id=u1")).isEmpty();
        assertThat(listed("status=EXPIRED")).isEmpty();
        assertThat(shop.unchecked("GET", "/v1/shipments?silent_for=72&status=lost&late=maybe", "")
                        .errors())
                .hasSize(3);
    }

    @Test
    void aPromiseIsKeptAsItWasMadeUntilACorrectionChangesIt() {
        Shipped shipped = Shipped.send(shop, NUMBER, ", 'ship_date': '2099-03-01'");
        Shipped.send(shop, NUMBER, ", 'promised_by': '2099-03-04 00:00:00'");
        Shipped.send(shop, NUMBER, ", 'promised_by': '2099-03-09'");
        assertThat(shipped.await("REGISTERED").at("promised_by")).isEqualTo("2099-03-04");
        assertThat(shipped.at("ship_date")).isEqualTo("2099-03-01");
        hub.advance(Duration.ofHours(2));
        assertThat(listed("silent_for=1h"))
                .as("a label that waits for its ship date")
                .isEmpty();

        assertThat(shipped.correct("{'promised_by': '2099-07-04T18:00'}").at("/promised_by"))
                .isEqualTo("2099-07-04T17:00:00Z");
        assertThat(shipped.correct("{'order_id': 'A-1'}").at("/promised_by")).isEqualTo("2099-07-04T17:00:00Z");
        assertThat(shipped.correct("{'promised_by': '03/04/2099'}").errors())
                .singleElement()
                .asString()
                .contains("its day or its month first");
        assertThat(shipped.correct("{'promised_by': '1970-01-01'}").errors())
                .singleElement()
                .asString()
                .contains("2000 to 2099");
        assertThat(shipped.correct("{'promised_by': null}")
                        .json()
                        .path("promised_by")
                        .isNull())
                .isTrue();
    }

    @Test
    void aFileMayWriteItsPromisesAsPeopleDo() {
        Api.Answer report = shop.postExactly("/v1/imports/shipments", """
                Tracking;Shipped on;Deliver by
                1ZDATE1;25/02/2099;04/03/2099
                1ZDATE2;;4.3.99
                1ZDATE3;;Wednesday, March 4th, 2099
                1ZDATE4;;04-Mar-99
                1ZDATE5;;2099-03-04T12:00:00+01:00
                1ZDATE6;;ASAP
                """);

        assertThat(report.text()).contains("the parcel is followed without it");
        assertThat(shop.get("/v1/shipments")
                        .json()
                        .path("data")
                        .valueStream()
                        .map(each -> each.path("promised_by").asString("")))
                .containsExactly("2099-03-04", "2099-03-04", "2099-03-04", "2099-03-04", "2099-03-04T11:00:00Z", "");
    }

    @ParameterizedTest
    @ValueSource(strings = {"shop", "duo"})
    void anEstimateKeepsTheDaysOfTheDestinationUntilTheParcelArrives(String tenant) {
        TrackingSimulator tracker = tenant.equals("duo") ? hub.simulator.afterShip() : provider;
        Shipped shipped = Shipped.send(hub.as(tenant), NUMBER, "").await("REGISTERED");
        tracker.estimate(NUMBER, LocalDate.of(2099, 3, 1), LocalDate.of(2099, 3, 4));
        tracker.scan(NUMBER, Stage.IN_TRANSIT, hoursAgo(1));

        shipped.awaitStatus("IN_TRANSIT");
        assertThat(Stream.of("estimated_delivery_from", "estimated_delivery", "last_scan_at", "carrier_name")
                        .map(shipped::at))
                .containsExactly(
                        "2099-03-01",
                        "2099-03-04",
                        hoursAgo(1).truncatedTo(ChronoUnit.SECONDS).toString(),
                        "UPS");

        tracker.scan(NUMBER, Stage.DELIVERED, hub.clock.instant());
        assertThat(shipped.awaitStatus("DELIVERED").at("estimated_delivery")).isEmpty();
    }

    @Test
    void aDeliveredParcelCountsOnceFromItsFirstScanAfterTheLabel() {
        String[] numbers = numbers("1Z", 10);
        List<Shipped> all = Shipped.send(shop, "live", numbers);
        Shipped.send(shop, numbers[0], ", 'order_id': 'A-1'");
        Shipped.send(shop, numbers[0], ", 'order_id': 'A-2'");
        all.forEach(shipped -> shipped.await("REGISTERED"));
        for (int index = 0; index < numbers.length; index++) {
            provider.scan(numbers[index], Stage.INFO_RECEIVED, hoursAgo(400));
            provider.scan(numbers[index], Stage.IN_TRANSIT, hoursAgo(index == 9 ? 100 : 20 + index));
            provider.scan(numbers[index], Stage.DELIVERED, hub.clock.instant());
        }
        scan(numbers[0], Stage.OUT_FOR_DELIVERY);
        scan(numbers[0], Stage.DELIVERED);
        eventually(() -> assertThat(all.get(0).events("status")).hasSize(5));
        all.forEach(shipped -> shipped.awaitStatus("DELIVERED"));

        assertThat(shop.get("/v1/shipments/transit-times")
                        .json()
                        .path("data")
                        .toString()
                        .replace('"', '\''))
                .isEqualTo(
                        "[{'carrier':'ups','carrier_name':'UPS','delivered':10,'median_hours':24,'p90_hours':28,'p99_hours':102}]");
        assertThat(hub.as("other")
                        .get("/v1/shipments/transit-times?weeks=26")
                        .json()
                        .path("data"))
                .isEmpty();
    }
}
