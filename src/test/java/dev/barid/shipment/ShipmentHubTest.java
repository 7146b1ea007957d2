package dev.barid.shipment;

import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.simulator.core.tracking.TrackingCall;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.testing.HubTest;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The base of shipment tests that use the shared hub. */
public abstract class ShipmentHubTest extends HubTest {

    protected static final String NUMBER = "1ZX00T570300004219";
    protected static final String FOR_A_GUEST = ", 'order_id': 'A-1', 'recipient': {'phone': '" + PHONE + "'}";

    protected final TrackingSimulator provider = hub.simulator.track17();

    public static String[] numbers(String prefix, int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> prefix + (1_000_000_000 + index))
                .toArray(String[]::new);
    }

    /** Pauses the account meanwhile, so that everything accepted waits together. */
    protected void together(Runnable accept) {
        hub.admin().given("POST", "/admin/v1/providers/17track/pause", "");
        accept.run();
        hub.admin().given("POST", "/admin/v1/providers/17track/resume", "");
    }

    protected List<List<String>> batchesTo(String endpoint) {
        return provider.calls().stream()
                .filter(call -> call.endpoint().equals(endpoint))
                .map(TrackingCall::numbers)
                .toList();
    }

    protected long timesSent(String number) {
        return batchesTo("register").stream()
                .filter(batch -> batch.contains(number))
                .count();
    }

    /** Each scan is a second after the last, as providers' times have no fractions. */
    protected void scan(String number, TrackingSimulator.Stage stage) {
        hub.clock.advance(Duration.ofSeconds(1));
        provider.scan(number, stage, hub.clock.instant());
    }

    protected JsonNode figures() {
        hub.bean(ClusterMetrics.class).save();
        return hub.admin().get("/admin/v1/tracking").json().at("/data/0");
    }

    protected List<String> texts() {
        hub.settle();
        return twilio.calls().stream()
                .map(dev.barid.simulator.core.message.MessageCall::text)
                .toList();
    }
}
