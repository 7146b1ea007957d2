package dev.barid.simulator.core.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.twilio.security.RequestValidator;
import com.vonage.client.messages.InboundMessage;
import dev.barid.simulator.CallbackServer;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.http.LoopbackOnly;
import dev.barid.simulator.vonage.VonageSdk;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IncomingSmsTest extends SimulatorFixture {
    private static final String PHONE = "+447400123456";
    private static final String STOP = """
            {"webhook": "%s", "from": "+447400123456", "to": "12345", "text": "STOP"}""";

    private CallbackServer hub;

    @BeforeEach
    void startHub() throws IOException {
        hub = new CallbackServer();
    }

    @AfterEach
    void stopHub() {
        hub.close();
    }

    @Test
    void twiliosValidatorAcceptsAnInboundText() {
        assertThat(twilio.receiveText(URI.create(hub.url()), PHONE, FROM, "Arrêt & merci"))
                .isEqualTo(200);

        var validator = new RequestValidator(TestSimulator.TWILIO_AUTH_TOKEN);
        assertThat(hub.posts).singleElement().satisfies(post -> {
            assertThat(validator.validate(
                            hub.url(), post.fields(), post.headers().getFirst("X-Twilio-Signature")))
                    .isTrue();
            assertThat(post.fields())
                    .containsEntry("From", PHONE)
                    .containsEntry("To", FROM)
                    .containsEntry("Body", "Arrêt & merci")
                    .containsEntry("SmsStatus", "received");
        });
    }

    @Test
    void vonagesSdkVerifiesAndReadsAnInboundText() {
        assertThat(vonage.receiveText(URI.create(hub.url()), PHONE, FROM, "Arrêt & merci"))
                .isEqualTo(200);

        assertThat(hub.posts).singleElement().matches(VonageSdk::isSigned);
        InboundMessage message = InboundMessage.fromJson(hub.posts.get(0).body());
        assertThat(message.getFrom()).isEqualTo("447400123456");
        assertThat(message.getTo()).isEqualTo("15005550006");
        assertThat(message.getText()).isEqualTo("Arrêt & merci");
        assertThat(message.getSmsMetadata().getKeyword()).isEqualTo("ARRÊT");
        assertThat(message.getUnmappedProperties()).isNullOrEmpty();
    }

    @Test
    void aTextGoesOnlyToAUrlThatIsSpelledAsLoopback() {
        assertThat(List.of(twilio, vonage))
                .allSatisfy(provider -> assertThatIllegalArgumentException()
                        .isThrownBy(() -> provider.receiveText(URI.create(hub.urlInDisguise()), PHONE, FROM, "STOP")));
        assertThat(hub.posts).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"twilio", "vonage"})
    void theControlApiPostsATextOnceAndReportsTheAnswer(String provider) {
        hub.answerFirstWith(503);

        HttpResponse<String> reply = post(provider, STOP.formatted(hub.url()));

        assertThat(reply.statusCode()).isEqualTo(200);
        assertThat(json(reply).get("status").asInt()).isEqualTo(503);
        assertThat(hub.posts)
                .extracting(CallbackServer.Post::body)
                .singleElement()
                .asString()
                .contains("STOP");
    }

    @Test
    void aWebhookThatDoesNotAnswerIsABadGateway() throws IOException {
        var hangsUp = HttpServer.create(LoopbackOnly.port(0), 0);
        hangsUp.createContext("/", HttpExchange::close);
        hangsUp.start();
        try {
            String url = "http://127.0.0.1:" + hangsUp.getAddress().getPort() + "/";

            assertThat(post("vonage", STOP.formatted(url)).statusCode()).isEqualTo(502);
        } finally {
            hangsUp.stop(0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vonage | +447400123456 | 447400123456 | from must be a number with its plus
            vonage | "12345"       | "Acme"       | to must be a number with its plus, or a short code
            twilio | "12345"       | 12345        | expected exactly these strings
            twilio | "text"        | "body"       | expected exactly these strings
            twilio | http:         | ftp:         | webhook must be an HTTP URL
            twilio | }             | ]            | the body is not JSON
            smtp   | STOP          | STOP         | only an SMS provider receives texts
            """)
    void aTextThatCannotBeIsRefusedWithTheReason(String provider, String right, String wrong, String reason) {
        HttpResponse<String> reply = post(provider, STOP.formatted(hub.url()).replace(right, wrong));

        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(json(reply).get("error").asString()).startsWith(reason);
        assertThat(hub.posts).isEmpty();
    }

    private HttpResponse<String> post(String provider, String body) {
        return start(HttpRequest.newBuilder(simulator.url().resolve("/simulator/" + provider + "/texts"))
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .join();
    }
}
