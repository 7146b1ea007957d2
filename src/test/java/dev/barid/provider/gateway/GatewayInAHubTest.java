package dev.barid.provider.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.time.Duration;
import java.util.Map;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The tenant {@code shop} has the manual's account, and {@code heavy} the same without its idempotency header. */
@Tag("own-hub")
class GatewayInAHubTest {
    private static TestHub hub;

    private final MessageSimulator gateway = hub.simulator.regional();
    private final String dropped = gateway.recipientFor(ForcedOutcome.ACCEPT_THEN_DROP);

    @BeforeAll
    static void start() {
        hub = new TestHub();
        String example = RegionalGatewayTest.exampleOn(hub.simulator.url().getPort())
                        .replace(
                                "undelivered: failed}",
                                "undelivered: failed, dropped: failed}\n  codes: {dropped: throttled}")
                + "priority: 0\n";
        new TestHome(hub.home)
                .with("providers/regional.yaml", example + "serves: {tenants: [shop]}")
                .with(
                        "providers/keyless.yaml",
                        example.replace("  idempotency_header: Idempotency-Key\n", "") + "serves: {tenants: [heavy]}");
        hub.start();
    }

    @AfterAll
    static void stop() {
        hub.close();
    }

    @BeforeEach
    void startClean() {
        hub.reset();
    }

    @Test
    void aTextIsDeliveredByItsSignedReceipt() {
        hub.as("shop").sendCode("plain", "+447400123456").await("DELIVERED");

        assertThat(gateway.calls()).extracting(MessageCall::text).containsExactly("Code " + TestHub.CODE);
    }

    @Test
    void anUnsignedReceiptIsRefusedAndStoresNothing() {
        Api.Answer answer = new Api(hub.url(), "")
                .unchecked("POST", "/webhooks/regional", "{\"id\": \"1\", \"state\": \"delivered\"}");

        assertThat(answer.status()).isEqualTo(403);
        assertThat(hub.count("unmatched_event")).isZero();
    }

    @Test
    void anUnansweredCallIsRepeatedUnderTheSameKeyAndArrivesOnce() {
        gateway.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        Sent sent = hub.as("shop").sendCode("plain", dropped);

        hub.advance(Duration.ofMinutes(5));
        sent.await("PROVIDER_ACCEPTED");
        gateway.releaseHeldReceipts();

        sent.await("DELIVERED");
        assertThat(gateway.calls()).extracting(MessageCall::accepted).containsExactly(true, false);
        assertThat(gateway.calls())
                .extracting(call -> call.fields().get("Idempotency-Key"))
                .containsOnly(sent.delivery().path("delivery_id").asString());
        assertThat(hub.simulator.twilio().calls()).isEmpty();
    }

    @Test
    void anUnansweredCallIsNotRepeatedElsewhereOnceItsAccountIsGone() {
        gateway.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE).withServerError(504));
        Sent sent = hub.as("shop").sendCode("plain", "+447400123456").await("PLANNED no_answer");
        hub.admin().post("/admin/v1/providers/regional/pause", "");
        hub.settle();

        hub.jdbc()
                .sql("UPDATE work SET route = 'gone', data = replace(data, 'regional', 'gone')")
                .update();
        hub.advance(Duration.ofMinutes(1));

        sent.await("UNKNOWN no_provider");
        assertThat(hub.simulator.twilio().calls()).isEmpty();
    }

    @Test
    void withoutTheHeaderItStaysUnknownUntilAReceiptSettlesIt() {
        gateway.setFaults(Faults.NONE.withReceipts(ReceiptMode.HELD));
        Sent sent = hub.as("heavy").sendCode("plain", dropped);

        hub.advance(Duration.ofMinutes(5));
        sent.await("UNKNOWN no_answer");
        gateway.releaseHeldReceipts();

        sent.await("DELIVERED");
        assertThat(gateway.calls()).hasSize(1);
        assertThat(hub.simulator.twilio().calls()).isEmpty();
    }

    @Test
    void aFailureThatIsReportedForTheFirstCallIsTheRepeatsToo() {
        gateway.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Sent sent = hub.as("shop").sendCode("plain", dropped);
        hub.advance(Duration.ofMinutes(5));
        sent.await("PROVIDER_ACCEPTED");

        reportFirstCall("undelivered");

        sent.await("FAILED_PERMANENT rejected");
    }

    @Test
    void aMessageThatTheGatewayDroppedIsSentAgainUnderANewKey() {
        hub.admin().post("/admin/v1/providers/twilio/pause", "");
        gateway.setFaults(Faults.NONE.withReceipts(ReceiptMode.NONE));
        Sent sent = hub.as("shop").sendCode("plain", "+447400123456").await("PROVIDER_ACCEPTED");
        gateway.setFaults(Faults.NONE);

        reportFirstCall("dropped");
        sent.await("PLANNED throttled");
        hub.advance(Duration.ofSeconds(5));

        sent.await("DELIVERED");
        assertThat(gateway.calls()).extracting(MessageCall::accepted).containsExactly(true, true);
    }

    private void reportFirstCall(String state) {
        MessageCall first = gateway.calls().get(0);
        String receipt =
                Json.text(Map.of("id", first.messageId(), "ref", first.fields().get("ref"), "state", state));

        Api.Answer answer = new Api(hub.url(), "")
                .postExactly(
                        "/webhooks/regional",
                        receipt,
                        "X-Signature",
                        new HmacUtils(HmacAlgorithms.HMAC_SHA_256, TestSimulator.REGIONAL_RECEIPT_SECRET)
                                .hmacHex(receipt));

        assertThat(answer.status()).isEqualTo(200);
    }

    @Test
    void aCallWhoseNodeWentSilentIsRepeatedToo() {
        hub.admin().post("/admin/v1/pause", "{'tenant': 'shop'}");
        Sent sent = hub.as("shop").sendCode("plain", "+447400123456").await("PLANNED");
        hub.claimAndGoSilent("sms.transactional", "regional");
        sent.await("PLANNED no_answer");

        hub.admin().post("/admin/v1/resume", "{'tenant': 'shop'}");
        hub.advance(Duration.ofSeconds(5));

        sent.await("DELIVERED");
        assertThat(gateway.calls()).hasSize(1);
    }
}
