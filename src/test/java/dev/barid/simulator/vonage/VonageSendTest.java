package dev.barid.simulator.vonage;

import static dev.barid.simulator.vonage.VonageSdk.sms;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.vonage.client.messages.MessageResponseException;
import com.vonage.client.messages.MessagesVersion;
import com.vonage.client.messages.sms.EncodingType;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class VonageSendTest extends SimulatorFixture {
    private static final String GOOD = """
            {"message_type": "text", "channel": "sms", "from": "Acme", "to": "15555550123", "text": "hi"}""";

    @Test
    void whatTheSdkSendsIsAcceptedAndLoggedWithPlusSigns() {
        UUID id = new VonageSdk(simulator)
                .send(sms(TO).from(FROM.substring(1))
                        .text("Olá 😀")
                        .clientRef("a1")
                        .ttl(90)
                        .encodingType(EncodingType.UNICODE)
                        .webhookVersion(MessagesVersion.V1));

        assertThat(vonage.callsTo(TO)).singleElement().satisfies(call -> {
            assertThat(call.messageId()).isEqualTo(id.toString());
            assertThat(call.status()).isEqualTo(202);
            assertThat(call.from()).isEqualTo(FROM);
            assertThat(call.text()).isEqualTo("Olá 😀");
            assertThat(call.fields())
                    .containsEntry("to", "15555550123")
                    .containsEntry("ttl", "90")
                    .containsEntry("sms.encoding_type", "unicode");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "+15005550101, 422, 1150",
        "+15005550102, 422, 1150",
        "+15005550104, 429, 1010",
        "+15005550105, 503, internal-error",
        "+15005550106, 500, internal-error",
        "+15005550108, 402, low-balance",
        "+15005571120, 422, 1120"
    })
    void theSdkReadsEachForcedRefusal(String to, int status, String code) {
        MessageResponseException refusal = new VonageSdk(simulator).refusalOf(sms(to));

        assertThat(refusal.getStatusCode()).isEqualTo(status);
        assertThat(refusal.getType()).hasFragment(code);
        assertThat(vonage.calls()).extracting(MessageCall::accepted).containsExactly(false);
    }

    @Test
    void theSdkFindsTheRecipientNamedOnlyWhenItIsAtFault() {
        var sdk = new VonageSdk(simulator);

        assertThat(sdk.refusalOf(sms(vonage.recipientFor(ForcedOutcome.INVALID_RECIPIENT)))
                        .getInvalidParameters())
                .singleElement()
                .hasFieldOrPropertyWithValue("name", "to");
        assertThat(sdk.refusalOf(sms(vonage.recipientFor(ForcedOutcome.REFUSED)))
                        .getInvalidParameters())
                .singleElement()
                .hasFieldOrPropertyWithValue("name", "text");
    }

    @Test
    void theForcedNumbersAreTwiliosExceptThatNoReplySaysOptedOut() {
        assertThat(Stream.of(ForcedOutcome.values()).filter(outcome -> !vonage.canForce(outcome)))
                .containsExactly(ForcedOutcome.OPTED_OUT);
        assertThat(Stream.of(ForcedOutcome.values()).filter(vonage::canForce))
                .allMatch(outcome -> vonage.recipientFor(outcome).equals(twilio.recipientFor(outcome)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"message_type": "image"}            | message_type
            {"channel": "whatsapp"}              | channel
            {"from": ""}                         | from
            {"to": "+15555550123"}               | to
            {"to": "155555"}                     | to
            {"to": "1555555012345678"}           | to
            {"to": 15555550123}                  | to
            {"text": ""}                         | text
            {"ttl": 19}                          | ttl
            {"ttl": 604801}                      | ttl
            {"ttl": "90"}                        | ttl
            {"webhook_url": "/receipts"}         | webhook_url
            {"webhook_version": "1"}             | webhook_version
            {"sms": {"encoding_type": "latin1"}} | sms.encoding_type
            """)
    void aFieldThatBreaksItsRuleIsNamed(String change, String field) {
        assertThat(faultyFields(sendWith(change))).containsExactly(field);
    }

    @Test
    void everyMissingFieldIsNamed() {
        assertThat(faultyFields(post("application/json", "{}")))
                .containsExactly("message_type", "channel", "from", "to", "text");
    }

    @ParameterizedTest
    @CsvSource({"text, 1000", "client_ref, 100"})
    void aLimitOnLengthIsExact(String field, int most) {
        String change = "{\"" + field + "\": \"%s\"}";

        assertThat(sendWith(change.formatted("ж".repeat(most))).statusCode()).isEqualTo(202);
        assertThat(faultyFields(sendWith(change.formatted("ж".repeat(most + 1)))))
                .containsExactly(field);
    }

    @ParameterizedTest
    @CsvSource({"+15555550100", "TwelveLetter"})
    void aMalformedSenderHasACodeOfItsOwn(String from) {
        HttpResponse<String> reply = sendWith("{\"from\": \"" + from + "\"}");

        assertThat(faultyFields(reply)).containsExactly("from");
        assertThat(json(reply).get("type").asString()).endsWith("#1120");
    }

    @Test
    void aBodyMustBeAJsonObjectAndSaySo() {
        assertThat(List.of(
                        post("text/plain", GOOD),
                        post("application/json", "{"),
                        post("application/json", "[]"),
                        post("application/json", "")))
                .allSatisfy(reply -> {
                    assertThat(reply.statusCode()).isEqualTo(422);
                    assertThat(json(reply).get("type").asString()).endsWith("#invalid-json");
                });
    }

    @Test
    void noMessageCanBeReadBack() {
        String id = json(sendWith("{}")).get("message_uuid").asString();

        assertThat(start(request("/v1/messages/" + id)).join().statusCode()).isEqualTo(404);
        assertThat(start(request("/v1/messages")).join().statusCode()).isEqualTo(405);
    }

    private HttpResponse<String> sendWith(String change) {
        var body = (ObjectNode) JsonMapper.shared().readTree(GOOD);
        body.setAll((ObjectNode) JsonMapper.shared().readTree(change));
        return post("application/json", body.toString());
    }

    private HttpResponse<String> post(String contentType, String body) {
        return start(request("/v1/messages")
                        .header("Content-Type", contentType)
                        .POST(HttpRequest.BodyPublishers.ofString(body)))
                .join();
    }

    private HttpRequest.Builder request(String path) {
        String login = TestSimulator.VONAGE_API_KEY + ":" + TestSimulator.VONAGE_API_SECRET;
        return HttpRequest.newBuilder(simulator.url().resolve(path))
                .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }

    private static List<String> faultyFields(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).isEqualTo(422);
        return json(reply).get("invalid_parameters").findValuesAsString("name");
    }
}
