package dev.barid.shipment.registration;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.queue.Lane;
import dev.barid.shipment.ShipmentHubTest;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.tracking.TrackingCall;
import dev.barid.testing.Api;
import dev.barid.testing.Shipped;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** An account with 17TRACK's real limit, and a simulator that counts in real time as the budget does. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("own-hub")
class BatchingTest {

    private final TestHub hub = new TestHub();
    private TestSimulator strict;
    private Api shop;

    @BeforeAll
    void start() throws IOException {
        strict = TestSimulator.start(0, 0);
        new TestHome(hub.home).with("providers/17track.yaml", """
                kind: 17track
                base_url: %s/track/v2.4
                api_key: simulator-17track-key
                batch: {records: 10, bytes: 800, wait: 30s}
                """.formatted(strict.url()));
        shop = hub.start().as("shop");
    }

    @BeforeEach
    void startClean() {
        hub.reset();
        strict.track17().reset();
    }

    @AfterAll
    void stop() {
        hub.close();
        strict.close();
    }

    private List<Integer> batchSizes() {
        return strict.track17().calls().stream()
                .filter(call -> call.endpoint().equals("register"))
                .map(call -> call.numbers().size())
                .toList();
    }

    @Test
    void aBatchLeavesWhenItHasItsRecordsAndTheRestWhenTheirWaitEnds() {
        List<Shipped> all = Shipped.send(shop, "live", ShipmentHubTest.numbers("LV", 13));
        eventually(() -> assertThat(all)
                .filteredOn(shipped -> shipped.registration().equals("REGISTERED"))
                .hasSize(10));

        hub.clock.advance(Duration.ofSeconds(29));
        assertThat(hub.dispatchesOf(Lane.parse("tracking.live"))).isEmpty();
        assertThat(batchSizes()).containsExactly(10);
        hub.clock.advance(Duration.ofSeconds(1));

        eventually(() -> assertThat(batchSizes()).containsExactly(10, 3));
    }

    @Test
    void aBatchLeavesWithFewerRecordsWhenTheirBytesFillIt() {
        Shipped.send(shop, "live", ShipmentHubTest.numbers("L".repeat(40), 9));

        eventually(() -> assertThat(hub.count("shipment WHERE registration = 'REGISTERED'"))
                .isPositive());
        assertThat(batchSizes())
                .singleElement()
                .satisfies(size -> assertThat(size).isBetween(2, 8));
    }

    @Test
    void tenantsFillOneBatchTogether() {
        Shipped.send(shop, "live", ShipmentHubTest.numbers("LV", 6));
        assertThat(hub.dispatchesOf(Lane.parse("tracking.live"))).isEmpty();

        Shipped.send(hub.as("other"), "live", ShipmentHubTest.numbers("OT", 4));

        eventually(() -> assertThat(batchSizes()).containsExactly(10));
    }

    @Test
    void theParcelsOfARemovedAccountLeaveTheLaneAndGoOnWhenItIsBack() throws IOException {
        Shipped shipped = Shipped.send(shop, "LV10000001", "");
        Path file = hub.home.root().resolve("providers/17track.yaml");
        String account = Files.readString(file);

        Files.delete(file);
        try {
            hub.admin().given("POST", "/admin/v1/reload", "");
            hub.settle();
            assertThat(shipped.registration()).isEqualTo("PENDING");
        } finally {
            Files.writeString(file, account);
            hub.admin().given("POST", "/admin/v1/reload", "");
        }
        hub.advance(Duration.ofMinutes(1));

        shipped.await("REGISTERED");
    }

    @Test
    void aReplayOfDeadLettersStaysWithinTheLimit() {
        hub.admin().given("POST", "/admin/v1/providers/17track/pause", "");
        Shipped.send(shop, "live", ShipmentHubTest.numbers("LV", 100));
        hub.clock.advance(Duration.ofDays(3));
        eventually(() -> assertThat(hub.count("shipment WHERE registration = 'DEAD_LETTER'"))
                .isEqualTo(100));
        hub.admin().given("POST", "/admin/v1/providers/17track/resume", "");
        strict.track17().setFaults(Faults.NONE.withRateLimit(3));

        hub.admin().given("POST", "/admin/v1/dead-letters/replay", "{'filter': {}}");

        eventually(() -> assertThat(strict.track17().charges()).isEqualTo(100));
        assertThat(strict.track17().calls()).extracting(TrackingCall::status).containsOnly(200);
    }
}
