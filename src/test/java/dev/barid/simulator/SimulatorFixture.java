package dev.barid.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.barid.testing.TestClock;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A fresh simulator for each test, on free ports and a clock that the test drives. */
abstract class SimulatorFixture {
    static final String TO = "+15555550123";
    static final String FROM = "+15555550100";
    static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    static final Instant START = Instant.parse("2026-01-02T03:04:05Z");

    final TestClock clock = new TestClock(START);
    Simulator simulator;
    SimulatedProvider twilio;
    SimulatedProvider vonage;
    SimulatedProvider smtp;
    TwilioSdk sdk;

    @BeforeEach
    void startSimulator() throws IOException {
        simulator = Simulator.start(0, 0, clock);
        twilio = simulator.twilio();
        vonage = simulator.vonage();
        smtp = simulator.smtp();
        sdk = new TwilioSdk(simulator.url(), Simulator.TWILIO_ACCOUNT_SID, Simulator.TWILIO_AUTH_TOKEN);
    }

    @AfterEach
    void stopSimulator() {
        simulator.close();
    }

    static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
    }

    /** A request to create a message without the SDK, for what the SDK cannot send or does not show. */
    HttpRequest.Builder rawCreate(String form) {
        String login = Simulator.TWILIO_ACCOUNT_SID + ":" + Simulator.TWILIO_AUTH_TOKEN;
        return HttpRequest.newBuilder(simulator
                        .url()
                        .resolve("/2010-04-01/Accounts/" + Simulator.TWILIO_ACCOUNT_SID + "/Messages.json"))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form));
    }

    CompletableFuture<HttpResponse<String>> startSms(String to) {
        return start(rawCreate(Form.encode(Map.of("To", to, "From", FROM, "Body", "hi"))));
    }

    HttpResponse<String> sendSms(String to) {
        return startSms(to).join();
    }

    static CompletableFuture<HttpResponse<String>> start(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.timeout(Duration.ofSeconds(60)).build(), HttpResponse.BodyHandlers.ofString());
    }

    static JsonNode json(HttpResponse<String> response) {
        return JsonMapper.shared().readTree(response.body());
    }
}
