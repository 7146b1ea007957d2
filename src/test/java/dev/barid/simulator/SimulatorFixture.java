package dev.barid.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.simulator.twilio.TwilioSdk;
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
public abstract class SimulatorFixture {
    public static final String TO = "+15555550123";
    public static final String FROM = "+15005550006";
    static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public static final Instant START = Instant.parse("2026-01-02T03:04:05Z");

    protected final TestClock clock = new TestClock(START);
    protected TestSimulator simulator;
    protected MessageSimulator twilio;
    protected MessageSimulator vonage;
    protected MessageSimulator smtp;
    protected TwilioSdk sdk;

    @BeforeEach
    void startSimulator() throws IOException {
        simulator = TestSimulator.start(0, 0, clock);
        twilio = simulator.twilio();
        vonage = simulator.vonage();
        smtp = simulator.smtp();
        sdk = new TwilioSdk(simulator.url(), TestSimulator.TWILIO_ACCOUNT_SID, TestSimulator.TWILIO_AUTH_TOKEN);
    }

    @AfterEach
    void stopSimulator() {
        simulator.close();
    }

    public static ConditionFactory soon() {
        return await().pollInterval(Duration.ofMillis(5)).atMost(Duration.ofSeconds(30));
    }

    /** A request to create a message without the SDK, for what the SDK cannot send or does not show. */
    protected HttpRequest.Builder rawCreate(String form) {
        String login = TestSimulator.TWILIO_ACCOUNT_SID + ":" + TestSimulator.TWILIO_AUTH_TOKEN;
        return HttpRequest.newBuilder(simulator
                        .url()
                        .resolve("/2010-04-01/Accounts/" + TestSimulator.TWILIO_ACCOUNT_SID + "/Messages.json"))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form));
    }

    protected CompletableFuture<HttpResponse<String>> startSms(String to) {
        return start(rawCreate(FormCodec.encode(Map.of("To", to, "From", FROM, "Body", "hi"))));
    }

    protected HttpResponse<String> sendSms(String to) {
        return startSms(to).join();
    }

    public static CompletableFuture<HttpResponse<String>> start(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.timeout(Duration.ofSeconds(60)).build(), HttpResponse.BodyHandlers.ofString());
    }

    public static JsonNode json(HttpResponse<String> response) {
        return JsonMapper.shared().readTree(response.body());
    }
}
