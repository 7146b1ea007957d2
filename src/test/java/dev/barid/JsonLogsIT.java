package dev.barid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.Api;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JsonLogsIT {
    @Test
    void everyLineFromStartToStopIsJsonAndOneAboutADeliveryHasItsId() throws IOException {
        try (var files = new TestHub()) {
            Map<String, String> variables = TestHub.variablesFor(files.simulator);
            variables.put("LOGGING_STRUCTURED_FORMAT_CONSOLE", "ecs");
            String phone = files.simulator.twilio().recipientFor(ForcedOutcome.INVALID_RECIPIENT);
            try (var hub = new BaridProcess(
                    variables, "serve", "--home", files.home.root().toString())) {
                hub.await("Barid is ready");
                Sent sent = Api.tenant(URI.create("http://127.0.0.1:" + variables.get("SERVER_PORT")), "shop-key")
                        .sendCode("plain", phone)
                        .await("FAILED_PERMANENT invalid_address");
                String id = sent.delivery().path("delivery_id").asString();
                hub.await(id).stop();

                List<JsonNode> lines =
                        hub.output().lines().map(Json.MAPPER::readTree).toList();

                assertThat(lines).allMatch(line -> line.has("message"));
                assertThat(lines)
                        .filteredOn(
                                line -> line.path("delivery_id").asString("").equals(id))
                        .extracting(line -> line.path("message").asString())
                        .containsExactly(
                                "Delivery " + id + " in sms.transactional is FAILED_PERMANENT: invalid_address");
                assertThat(hub.output()).doesNotContain(phone, "Code " + TestHub.CODE);
            }
        }
    }
}
