package dev.barid.simulator.twilio;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.twilio.rest.api.v2010.account.Message;
import com.twilio.type.PhoneNumber;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.core.http.AnyJson;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class TwilioSenderQueuesTest extends SimulatorFixture {
    private static final String LONG_CODE = "+14155550100";

    private String send(String from, String body) {
        return sdk.send(Message.creator(new PhoneNumber(TO), new PhoneNumber(from), body))
                .getSid();
    }

    private TwilioSimulator twilio() {
        return (TwilioSimulator) twilio;
    }

    @ParameterizedTest
    @CsvSource({
        "+14155550100, 10000",
        "+447400123456, 10000",
        "+18885550100, 3333",
        "Acme, 1000",
        "12345, 333",
        "+15005550006, 0"
    })
    void aMessageWaitsForTheSegmentsBeforeItFromTheSameSender(String from, long millis) {
        var queues = new TwilioSenderQueues();
        var tenSegments = new TwilioRequest(Map.of("From", from, "Body", "a".repeat(1_530)));
        long start = System.nanoTime();

        assertThat(queues.enqueue(tenSegments)).isZero();
        Duration wait = queues.enqueue(tenSegments);

        long passed = Duration.ofNanos(System.nanoTime() - start).toMillis();
        assertThat(wait.toMillis()).isBetween(millis - passed - 1, millis);
        assertThat(queues.enqueue(new TwilioRequest(Map.of("From", "Another", "Body", "hi"))))
                .isZero();
    }

    @Test
    void aMessageStaysQueuedUntilItsTurnOrFailsWhenItsValidityEnds() {
        List<String> campaign = Stream.generate(() -> send(LONG_CODE, "a".repeat(1_530)))
                .limit(30)
                .toList();
        String code = sdk.send(Message.creator(new PhoneNumber(TO), new PhoneNumber(LONG_CODE), "code")
                        .setValidityPeriod(1))
                .getSid();

        assertThat(sdk.fetch(campaign.get(0)).getStatus()).isEqualTo(Message.Status.DELIVERED);
        assertThat(sdk.fetch(campaign.get(29)).getStatus()).isEqualTo(Message.Status.QUEUED);
        assertThat(twilio().leavesAt(code)).isEmpty();
        eventually(() -> assertThat(sdk.fetch(code).getErrorCode()).isEqualTo(30036));
    }

    @Test
    void theControlApiSetsASendersRateAndTellsWhenEachMessageLeaves() {
        assertThat(control("PUT", "sender-rate", "{\"from\": \"" + FROM + "\", \"segments_a_second\": -1}")
                        .statusCode())
                .isEqualTo(400);
        assertThat(control("PUT", "sender-rate", "{\"from\": \"" + FROM + "\", \"segments_a_second\": 1}")
                        .statusCode())
                .isEqualTo(204);

        Stream.generate(() -> send(FROM, "a".repeat(1_530))).limit(30).forEach(sid -> {});

        JsonNode last = AnyJson.parse(control("GET", "departures", "").body())
                .path("departures")
                .path(29);
        assertThat(Duration.between(
                        Instant.parse(last.path("accepted_at").asString()),
                        Instant.parse(last.path("leaves_at").asString())))
                .isBetween(Duration.ofMinutes(3), Duration.ofSeconds(290));
    }

    private HttpResponse<String> control(String method, String request, String body) {
        return start(HttpRequest.newBuilder(simulator.url().resolve("/simulator/twilio/" + request))
                        .method(method, HttpRequest.BodyPublishers.ofString(body)))
                .join();
    }
}
