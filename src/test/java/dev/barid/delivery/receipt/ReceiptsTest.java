package dev.barid.delivery.receipt;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.TwilioCallbacks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReceiptsTest extends HubTest {
    private Sent sendWith(ReceiptMode receipts) {
        twilio.setFaults(Faults.NONE.withReceipts(receipts));
        return shop.sendCode("plain", PHONE);
    }

    private MessageCall call() {
        return twilio.calls().get(0);
    }

    @Test
    void deliveredSentDeliveredNeverGoesBackAndIsStoredOnce() {
        Sent sent = sendWith(ReceiptMode.NONE).await("PROVIDER_ACCEPTED");

        for (String status : List.of("delivered", "sent", "delivered")) {
            assertThat(TwilioCallbacks.report(call(), status).status()).isEqualTo(200);
            hub.settle();
            assertThat(sent.states()).containsExactly("DELIVERED");
        }
        assertThat(sent.delivery().path("events")).hasSize(2);
    }

    @Test
    void anSmsThatFailedCanStillBeDelivered() {
        Sent sent = sendWith(ReceiptMode.NONE).await("PROVIDER_ACCEPTED");

        TwilioCallbacks.report(call(), "undelivered");
        sent.await("FAILED_PERMANENT rejected");
        TwilioCallbacks.report(call(), "delivered");

        sent.await("DELIVERED");
    }

    @ParameterizedTest
    @EnumSource(names = {"DOUBLED", "REVERSED", "BEFORE_REPLY"})
    void receiptsAreKeptOnceHoweverTheyCome(ReceiptMode receipts) {
        Sent sent = sendWith(receipts);

        sent.awaitAttempts(1);
        eventually(() -> assertThat(sent.delivery().path("events")).hasSize(2));
        hub.settle();

        assertThat(sent.states()).containsExactly("DELIVERED");
        assertThat(sent.delivery().path("provider_message_id").asString()).isEqualTo(call().messageId());
    }

    @Test
    void aReceiptThatIsProcessedBeforeTheReplyIsNotWrittenOver() {
        twilio.setFaults(Faults.NONE.withHang(true));
        Sent sent = shop.sendCode("plain", PHONE).await("DELIVERED");

        twilio.reset();
        sent.awaitAttempts(1);
        hub.settle();

        assertThat(sent.delivery().at("/attempts/0/outcome").asString()).isEqualTo("no_answer");
        assertThat(sent.states()).containsExactly("DELIVERED");
    }

    @Test
    void aReceiptWithoutOurAttemptIdWaitsForTheReplyThatNamesItsMessage() {
        Sent sent = sendWith(ReceiptMode.NONE).await("PROVIDER_ACCEPTED");
        hub.jdbc().sql("UPDATE delivery SET provider_message_id = NULL").update();

        TwilioCallbacks.post(
                hub.url().resolve("/webhooks/twilio"),
                Map.of("MessageSid", call().messageId(), "MessageStatus", "delivered"));
        assertThat(hub.count("unmatched_event")).isOne();
        hub.jdbc()
                .sql("UPDATE delivery SET provider_message_id = ?")
                .param(call().messageId())
                .update();

        sent.await("DELIVERED");
        assertThat(hub.count("unmatched_event")).isZero();
    }

    @Test
    void aBadSignatureStoresNothing() {
        Sent sent = sendWith(ReceiptMode.NONE).await("PROVIDER_ACCEPTED");

        Api.Answer answer = TwilioCallbacks.post(
                TwilioCallbacks.urlOf(call()),
                Map.of("MessageSid", call().messageId(), "MessageStatus", "delivered"),
                "guess");

        assertThat(answer.status()).isEqualTo(403);
        assertThat(hub.count("delivery_event") + hub.count("unmatched_event")).isZero();
        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED");
        assertThat(TwilioCallbacks.post(hub.url().resolve("/webhooks/smtp"), Map.of("a", "b"))
                        .status())
                .isEqualTo(404);
    }

    @Test
    void aNewStatusIsKeptChangesNothingAndAlerts() {
        Sent sent = sendWith(ReceiptMode.NONE).await("PROVIDER_ACCEPTED");

        TwilioCallbacks.report(call(), "teleported");
        hub.settle();

        assertThat(sent.states()).containsExactly("PROVIDER_ACCEPTED");
        assertThat(sent.delivery().at("/events/0/type").asString()).isEqualTo("unmapped");
        eventually(() -> assertThat(hub.alerts()).contains("unmapped_event twilio"));
    }

    @Test
    void aReceiptForNoMessageOfOursIsKeptOnceAndAlerts() {
        Map<String, String> stray = Map.of("MessageSid", "SM" + "f".repeat(32), "MessageStatus", "delivered");

        TwilioCallbacks.post(hub.url().resolve("/webhooks/twilio"), stray);
        TwilioCallbacks.post(hub.url().resolve("/webhooks/twilio"), stray);
        hub.advance(Duration.ofMinutes(1));

        eventually(() -> assertThat(hub.alerts()).contains("unmapped_event twilio"));
        assertThat(hub.count("unmatched_event")).isOne();
    }

    @Test
    void aLookUpRecoversAReceiptThatWasLostEvenWhileSendingIsPaused() {
        Sent sent = sendWith(ReceiptMode.NONE).await("PROVIDER_ACCEPTED");
        TrafficClass.OF_MESSAGES.stream()
                .forEach(paused -> hub.admin().post("/admin/v1/pause", "{'class': '" + paused + "'}"));

        hub.advance(Duration.ofMinutes(1));

        sent.await("DELIVERED");
        assertThat(sent.delivery().at("/events/0/source").asString()).isEqualTo("look_up");
    }

    @Test
    void withNoReceiptInItsWindowADeliveryIsNeitherASuccessNorAFailure() {
        Sent sms = shop.sendCode("plain", twilio.recipientFor(ForcedOutcome.NO_RECEIPT))
                .await("PROVIDER_ACCEPTED");
        Sent mail = shop.sendCode("auth.otp", "{'email': '" + EMAIL + "'}")
                .await("SUPPRESSED no_address", "PROVIDER_ACCEPTED");

        hub.advance(Duration.ofHours(24));
        assertThat(sms.states()).containsExactly("PROVIDER_ACCEPTED delivery_unknown");
        assertThat(mail.states()).endsWith("PROVIDER_ACCEPTED");

        hub.advance(Duration.ofDays(2));
        assertThat(mail.states()).endsWith("PROVIDER_ACCEPTED delivery_unknown");
        TwilioCallbacks.report(call(), "delivered");
        sms.await("DELIVERED");
    }
}
