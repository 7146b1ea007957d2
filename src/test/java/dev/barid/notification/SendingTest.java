package dev.barid.notification;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SendingTest extends HubTest {
    @Test
    void aLoginCodeGoesOutBySmsAndItsSignedReceiptComesBack() {
        Sent sent = shop.sendCode("auth.otp", "{'user_id': 'u1', 'phone': '07400 123456'}")
                .await("DELIVERED");
        hub.settle();

        MessageCall call = twilio.calls().get(0);
        assertThat(twilio.calls())
                .extracting(MessageCall::from, MessageCall::to, MessageCall::text)
                .containsExactly(tuple(
                        "+15005550006", PHONE, "493021 is your Acme code. It expires in 5 minutes. Never share it."));
        assertThat(call.fields()).containsEntry("ValidityPeriod", "300");
        JsonNode delivery = sent.delivery();
        assertThat(Stream.of("user_id", "channel", "traffic_class", "provider", "provider_message_id", "attempt_count")
                        .map(key -> delivery.path(key).asString()))
                .containsExactly("u1", "sms", "transactional", "twilio", call.messageId(), "1");
        assertThat(delivery.path("events").findValuesAsString("provider_status"))
                .containsExactlyInAnyOrder("sent", "delivered");
    }

    @Test
    void anEmailIsRenderedInItsLayoutAndEscapedOnlyInHtml() {
        shop.send("""
                {'notification_type': 'order.update', 'recipients': [{'email': 'Sam@EXAMPLE.org'}],
                 'template_params': {'order_id': 'B&B ${x}', 'status': '{{order_id}}', 'items': [{'name': '<Socks>', 'quantity': 2.50}, {'name': 'Gold', 'quantity': 0.0000001}]}}
                """).await("PROVIDER_ACCEPTED");

        MessageCall mail = smtp.calls().get(0);
        assertThat(mail.to()).isEqualTo("Sam@example.org");
        assertThat(mail.subject()).isEqualTo("Order B&B ${x} is {{order_id}}");
        assertThat(mail.text()).contains("2.50 x <Socks>", "0.0000001 x Gold");
        assertThat(mail.html())
                .contains("<!doctype html>", ">Acme<", "B&amp;B ${x}", "&lt;Socks&gt;")
                .doesNotContain("<Socks>");
    }

    @Test
    void eachChannelIsItsOwnDeliveryAndARetryRepeatsOnlyTheOneThatFailed() {
        smtp.setFaults(Faults.NONE.withServerError(503));
        Sent sent = shop.send(
                "{'notification_type': 'payment.result', 'template_params': {'amount': '£5', 'order_id': 'A'}, 'recipients': ["
                        + withEmail(PHONE) + "]}");
        sent.await("DELIVERED", "PLANNED provider_unavailable");

        smtp.setFaults(Faults.NONE);
        hub.advance(Duration.ofSeconds(1));

        assertThat(sent.states()).containsExactly("DELIVERED", "PROVIDER_ACCEPTED");
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void aRecipientsOwnLocaleAndParametersHoldForThatRecipientAlone() {
        shop.sendCode(
                        "auth.otp",
                        "{'phone': '+447400000001', 'locale': 'ms_MY', 'params': {'code': '111'}}",
                        "{'phone': '+447400000002', 'locale': 'fr'}")
                .await("DELIVERED", "DELIVERED");

        assertThat(twilio.callsTo("+447400000001").get(0).text()).startsWith("111 ialah kod");
        assertThat(twilio.callsTo("+447400000002").get(0).text()).startsWith("493021 is your");
    }

    @Test
    void theHighestTemplateVersionIsUsedUnlessAnotherIsNamed() {
        shop.send("{'notification_type': 'echo', 'template_params': {'text': 'a'}, 'recipients': [{'phone': '" + PHONE
                        + "'}]}")
                .await("DELIVERED");
        shop.send("{'notification_type': 'echo', 'template_version': 1, 'recipients': [{'phone': '" + PHONE + "'}]}")
                .await("DELIVERED");

        assertThat(twilio.calls()).extracting(MessageCall::text).containsExactly("a", "First version");
    }

    @Test
    void everyDeliveryThatIsNotSentSaysWhy() {
        hub.as("other")
                .sendCode("plain", PHONE, "{'phone': '07400 123456'}", "'u1'", "+353851234567")
                .await("DELIVERED", "SUPPRESSED duplicate", "SUPPRESSED no_address", "SUPPRESSED country_not_allowed");
        hub.as("unserved").sendCode("plain", PHONE).await("SUPPRESSED no_provider");

        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void theSenderIsChosenByTenantClassAndCountry() {
        shop.sendCode("news", "+447400000001").await("DELIVERED");
        hub.as("other").sendCode("news", "+447400000002").await("DELIVERED");
        shop.sendCode("plain", "+353851234567").await("DELIVERED");

        assertThat(twilio.calls()).extracting(MessageCall::from).containsExactly("+15005550007", "Other", "AcmeIE");
    }

    @Test
    void workThatExpiresWhileItWaitsIsNeverSent() {
        hub.admin().post("/admin/v1/pause", "{'tenant': 'shop'}");
        Sent sent = shop.sendCode("auth.otp", withEmail(PHONE));

        hub.advance(Duration.ofMinutes(5));
        hub.admin().post("/admin/v1/resume", "{'tenant': 'shop'}");
        hub.settle();

        assertThat(sent.states()).containsExactly("EXPIRED expired");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    @Tag("slow")
    void aThousandRecipientsEachGetOneMessage() {
        shop.sendCode("news", phones(0, 1_000)).awaitAll("DELIVERED", 1_000);

        assertThat(twilio.calls()).extracting(MessageCall::to).containsExactlyInAnyOrder(phones(0, 1_000));
    }

    @Test
    void historyLandsInThePartitionOfItsDayAndARequestIdHoldsAcrossDays() {
        String request =
                "{'request_id': 'r', 'notification_type': 'plain', 'template_params': {'code': '1'}, 'recipients': [{'phone': '"
                        + PHONE + "'}]}";
        Sent first = shop.send(request).await("DELIVERED");
        String refused = twilio.recipientFor(ForcedOutcome.REFUSED);
        shop.sendCode("plain", refused).await("FAILED_PERMANENT rejected");
        hub.advance(Duration.ofDays(9));

        shop.sendCode("plain", PHONE).await("DELIVERED");
        shop.sendCode("plain", refused).await("FAILED_PERMANENT rejected");

        assertThat(shop.send(request).id()).isEqualTo(first.id());
        for (String table : List.of("delivery", "delivery_state", "attempt", "delivery_event")) {
            eventually(() -> assertThat(
                            hub.count("(SELECT DISTINCT substring(tableoid::regclass::text FROM '[0-9]{8}') FROM "
                                    + table + ") AS partitions"))
                    .isEqualTo(2));
        }
    }
}
