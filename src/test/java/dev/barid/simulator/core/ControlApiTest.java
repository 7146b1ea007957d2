package dev.barid.simulator.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.CallbackServer;
import dev.barid.simulator.SimulatorFixture;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.twilio.TwilioSdk;
import dev.barid.simulator.vonage.VonageSdk;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ControlApiTest extends SimulatorFixture {
    @ParameterizedTest
    @ValueSource(strings = {"+15555550123", "%2B15555550123"})
    void callsAreFilteredByRecipientHoweverThePlusIsWritten(String to) {
        sendSms(TO);
        sendSms("+15555550124");

        JsonNode calls = json(request("GET", "twilio/calls?to=" + to, "")).get("calls");

        assertThat(calls.size()).isEqualTo(1);
        assertThat(calls.at("/0/fields/To").asString()).isEqualTo(TO);
        assertThat(calls.at("/0/message_id").asString())
                .isEqualTo(twilio.calls().get(0).messageId());
    }

    @Test
    void aCallHasTheKeysThatTheManualNames() {
        sendSms(TO);

        JsonNode call = json(request("GET", "twilio/calls", "")).at("/calls/0");

        assertThat(String.join(" ", call.propertyNames()))
                .isEqualTo("at from to subject text html fields status accepted message_id");
        assertThat(call.get("at").stringValue())
                .isEqualTo(twilio.calls().get(0).at().toString());
    }

    @Test
    void faultsReadBackAsTheyWerePutAndTouchOneProvider() {
        String faults = """
                {"latency_ms": 20, "rate_limit": 5, "throttled_share": 0.5, "retry_after": "7", "server_error": 503,
                 "hang": true, "refused_login": true, "receipts": "before_reply", "receipt_delay_ms": 30,
                 "jitter_ms": 40, "gateway_error": 502, "error_code": "550 5.4.5 Quota"}
                """;

        request("PUT", "smtp/faults", faults);

        assertThat(json(request("GET", "smtp/faults", "")))
                .isEqualTo(JsonMapper.shared().readTree(faults));
        assertThat(smtp.faults())
                .isEqualTo(new Faults(
                        Duration.ofMillis(20),
                        5,
                        0.5,
                        "7",
                        503,
                        true,
                        true,
                        ReceiptMode.BEFORE_REPLY,
                        Duration.ofMillis(30),
                        Duration.ofMillis(40),
                        502,
                        "550 5.4.5 Quota"));
        assertThat(twilio.faults()).isEqualTo(Faults.NONE);
    }

    @Test
    void vonageHasFaultsAndCallsOfItsOwn() {
        request("PUT", "twilio/faults", "{\"refused_login\": true}");
        new VonageSdk(simulator).send(VonageSdk.sms(TO));
        request("PUT", "vonage/faults", "{\"rate_limit\": 3}");

        assertThat(json(request("GET", "vonage/calls?to=" + TO, ""))
                        .at("/calls/0/status")
                        .asInt())
                .isEqualTo(202);
        assertThat(vonage.faults()).isEqualTo(Faults.NONE.withRateLimit(3));
        assertThat(twilio.faults()).isEqualTo(Faults.NONE.withRefusedLogin(true));
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aPutReplacesAllFaults() {
        twilio.setFaults(Faults.NONE.withHang(true));

        request("PUT", "twilio/faults", "{\"retry_after\": 7}");

        assertThat(twilio.faults()).isEqualTo(Faults.NONE.withRetryAfter("7"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"latency": 5}         | latency: unknown key; the keys are latency_ms,
            {"latency_ms": "5"}    | latency_ms: expected a whole number
            {"latency_ms": -1}     | latency_ms: the latency must be between
            {"throttled_share": 2} | throttled_share: the throttled share must be between 0 and 1
            {"server_error": 404}  | server_error: the server error must be from 500 to 599
            {"hang": "yes"}        | hang: expected true or false
            {"receipts": "late"}   | receipts: expected one of in_order,
            []                     | expected a JSON object
            ''                     | expected a JSON object
            {                      | the body is not JSON
            """)
    void badFaultsAreRefusedWithTheReasonAndChangeNothing(String body, String reason) {
        twilio.setFaults(Faults.NONE.withRateLimit(3));

        HttpResponse<String> reply = request("PUT", "twilio/faults", body);

        assertThat(reply.statusCode()).isEqualTo(400);
        assertThat(json(reply).get("error").asString()).startsWith(reason);
        assertThat(twilio.faults()).isEqualTo(Faults.NONE.withRateLimit(3));
    }

    @Test
    void aPostReleasesHeldReceipts() throws IOException {
        twilio.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        try (var hub = new CallbackServer()) {
            sdk.send(TwilioSdk.sms(TO).setStatusCallback(URI.create(hub.url())));

            request("POST", "twilio/receipts/release", "");

            soon().untilAsserted(() -> assertThat(hub.statuses()).containsExactly("sent", "delivered"));
        }
    }

    @Test
    void aPostResetsTheProvider() {
        sendSms(TO);

        assertThat(request("POST", "twilio/reset", "").statusCode()).isEqualTo(204);
        assertThat(twilio.calls()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "pigeon/calls, 404, twilio",
        "twilio/reset, 404, POST reset",
        "twilio/calls?from=x, 400, the only filter is to"
    })
    void aWrongRequestIsToldWhatThereIs(String path, int status, String hint) {
        HttpResponse<String> reply = request("GET", path, "");

        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(json(reply).get("error").asString()).contains(hint);
    }

    private HttpResponse<String> request(String method, String path, String body) {
        return start(HttpRequest.newBuilder(URI.create(simulator.url() + "/simulator/" + path))
                        .method(method, HttpRequest.BodyPublishers.ofString(body)))
                .join();
    }
}
