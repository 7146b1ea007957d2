package dev.barid.shipment.tracking;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.shipment.ShipmentHubTest;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import dev.barid.testing.Shipped;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LateScanTest extends ShipmentHubTest {

    /** Scans are in the order of their arrival, each with the minute that its carrier stamped. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DELIVERED 15, OUT_FOR_DELIVERY 20                         | DELIVERED
            DELIVERED 15, OUT_FOR_DELIVERY 10                         | DELIVERED
            DELIVERED 15, IN_TRANSIT 20, OUT_FOR_DELIVERY 25          | DELIVERED
            DELIVERED 15, DELIVERY_FAILED 20, AVAILABLE_FOR_PICKUP 25 | DELIVERED
            DELIVERED 15, OUT_FOR_DELIVERY 20, RETURNED 30            | DELIVERED EXCEPTION
            DELIVERED 15, RETURNED 10                                 | DELIVERED
            DELIVERED 15, RETURNED 10, RETURNED 30                    | DELIVERED EXCEPTION
            AVAILABLE_FOR_PICKUP 15, OUT_FOR_DELIVERY 20              | AVAILABLE_FOR_PICKUP
            AVAILABLE_FOR_PICKUP 15, OUT_FOR_DELIVERY 1400            | AVAILABLE_FOR_PICKUP OUT_FOR_DELIVERY
            OUT_FOR_DELIVERY 15, IN_TRANSIT 20, DELIVERED 10          | OUT_FOR_DELIVERY DELIVERED
            DELIVERY_FAILED 15, OUT_FOR_DELIVERY 10                   | DELIVERY_FAILED
            OUT_FOR_DELIVERY 5, DELIVERY_FAILED 15, OUT_FOR_DELIVERY 90 | OUT_FOR_DELIVERY DELIVERY_FAILED OUT_FOR_DELIVERY
            """)
    @Tag("slow")
    void aCustomerIsToldOfEachRealStepAndOfNoneThatALateScanMade(String scans, String told) {
        Instant start = hub.clock.instant().minus(Duration.ofDays(1));
        Shipped shipped = Shipped.send(hub.as("heavy"), NUMBER, FOR_A_GUEST).await("REGISTERED");

        int arrived = 0;
        for (String scan : scans.split(", ", -1)) {
            List<String> parts = List.of(scan.split(" ", -1));
            hub.advance(Duration.ofSeconds(1));
            provider.scan(
                    NUMBER, Stage.valueOf(parts.get(0)), start.plus(Duration.ofMinutes(Long.parseLong(parts.get(1)))));
            int count = ++arrived;
            eventually(() -> assertThat(shipped.events("status")).hasSize(count));
            assertThat(shipped.at("status")).isEqualTo(parts.get(0).replace("RETURNED", "EXCEPTION"));
        }

        assertThat(texts()).extracting(text -> text.split(" ", -1)[3]).containsExactly(told.split(" ", -1));
    }
}
