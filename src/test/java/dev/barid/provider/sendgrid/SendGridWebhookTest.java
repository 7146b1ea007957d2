package dev.barid.provider.sendgrid;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.contract.WebhookFixtures;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat.Signature;
import dev.barid.provider.spi.WebhookRequest;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SendGridWebhookTest {
    // A test vector that SendGrid's SDK accepts.
    private static final String KEY =
            "MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEUVw9brnjlrkE0/7Kf1T9zQzB6Ze/N13KUVrQpsO0A19FNr46UPMY+/mlR1kCoiFQK+8NV+CMU7LMClbxfZ+TVA==";
    private static final String TIMESTAMP = "1700000005";
    private static final String BODY =
            "[{\"email\":\"a@example.com\",\"event\":\"delivered\",\"sg_event_id\":\"e1\",\"timestamp\":1700000000}]\r\n";
    private static final String SIGNATURE =
            "MEYCIQC07fKaTEpXMCBbmqPwTf1iu77mDUbe1/8DMNGyK5+bggIhAIhYVWK4TrqO1lT9ul3axNiQ2k+YLKsxq+RGef+XUwOr";

    private static final AttemptId ATTEMPT = new AttemptId(UUID.randomUUID(), 2);

    private final SendGridWebhook webhook = new SendGridWebhook(SendGridWebhook.verificationKey(KEY));

    private static WebhookRequest request(String timestamp, String body, String signature) {
        Map<String, List<String>> headers = Map.of(
                "X-Twilio-Email-Event-Webhook-Timestamp", List.of(timestamp),
                "X-Twilio-Email-Event-Webhook-Signature", List.of(signature));
        return new WebhookRequest("", HttpHeaders.of(headers, (name, value) -> !value.isEmpty()), body.getBytes(UTF_8));
    }

    private List<ProviderEvent> read(String batch) {
        return webhook.read(request("", batch.replace('\'', '"'), ""));
    }

    @Test
    void anEventOfABatchNamesOneMailAndWithoutItsArgumentsNone() {
        List<ProviderEvent> events = read("""
                [{'event': 'bounce', 'sg_message_id': 'req.filter1', 'barid_attempt': '%s', 'barid_entry': '17'},
                 {'event': 'bounce', 'sg_message_id': 'req.filter2'}]""".formatted(ATTEMPT));

        assertThat(events)
                .map(ProviderEvent.Receipt.class::cast)
                .extracting(receipt -> receipt.attempt() + " " + receipt.messageId())
                .containsExactly(ATTEMPT + " req#17", "null req");
    }

    @Test
    void theSignatureCoversTheTimestampAndEveryByte() {
        assertThat(webhook.verify(request(TIMESTAMP, BODY, SIGNATURE))).isEqualTo(Signature.VALID);
        assertThat(List.of(
                        request(TIMESTAMP, BODY.strip(), SIGNATURE),
                        request("1700000006", BODY, SIGNATURE),
                        request("", BODY, SIGNATURE),
                        request(TIMESTAMP, BODY, ""),
                        request(TIMESTAMP, BODY, "not Base64"),
                        request(TIMESTAMP, BODY, "AAAA"),
                        // r = s = 0
                        request(TIMESTAMP, BODY, "MAYCAQACAQA=")))
                .extracting(webhook::verify)
                .containsOnly(Signature.INVALID);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            processed         | 'pool': {'name': 'p'}                                       | ACCEPTED  |
            deferred          | 'response': '400 later', 'attempt': '5'                     | ACCEPTED  |
            delivered         | 'tls': 1                                                    | DELIVERED |
            bounce            | 'type': 'bounce', 'status': '5.1.1'                         | FAILED    | INVALID_ADDRESS
            bounce            | 'status': '550', 'bounce_classification': 'Invalid Address' | FAILED    | INVALID_ADDRESS
            bounce            | 'type': 'bounce', 'status': '5.2.2'                         | FAILED    | UNREACHABLE
            bounce            | 'type': 'bounce', 'status': '5.1.8'                         | FAILED    | REJECTED
            bounce            | 'type': 'blocked', 'status': '5.1.1'                        | FAILED    | REJECTED
            dropped           | 'reason': 'Bounced Address'                                 | FAILED    | INVALID_ADDRESS
            dropped           | 'reason': 'Invalid'                                         | FAILED    | INVALID_ADDRESS
            dropped           | 'reason': 'Unsubscribed Address'                            | FAILED    | OPTED_OUT
            dropped           | 'reason': 'Spam Reporting Address'                          | FAILED    | OPTED_OUT
            dropped           | 'reason': 'Recipient List over Package Quota'               | FAILED    | ACCOUNT_FAULT
            dropped           | 'reason': 'Spam Content'                                    | FAILED    | REJECTED
            dropped           | 'reason': 'Invalid SMTPAPI header'                          | FAILED    | REJECTED
            dropped           | 'reason': 'New, for sam@example.org'                        | FAILED    | REJECTED
            open              | 'sg_machine_open': false                                    | READ      |
            open              | 'sg_machine_open': true                                     | NOTED     |
            open              | 'sg_machine_open': {}                                       | READ      |
            click             | 'url': 'https://shop.example'                               | NOTED     |
            spamreport        | 'category': 'a'                                             | NOTED     | OPTED_OUT
            unsubscribe       | 'category': ['a']                                           | NOTED     | OPTED_OUT
            group_unsubscribe | 'asm_group_id': 10                                          | NOTED     | OPTED_OUT
            group_resubscribe | 'asm_group_id': 10                                          | NOTED     |
            teleported        | 'to': 'Mars'                                                | UNMAPPED  |
            """)
    void eachEventHasItsClass(String event, String fields, ReceiptStatus status, Refusal refusal) {
        var receipt = (ProviderEvent.Receipt)
                read("[{'event': '%s', 'sg_event_id': 'e1', 'sg_message_id': 'm_1-A.filter0.1', 'barid_attempt': '%s', 'email': 'sam@example.org', %s}]"
                                .formatted(event, ATTEMPT, fields))
                        .get(0);

        assertThat(receipt)
                .isEqualTo(new ProviderEvent.Receipt(
                        ATTEMPT, "m_1-A", event, status, refusal, receipt.code(), receipt.raw(), "e1"));
        assertThat(receipt.toString()).doesNotContain("sam@");
    }

    @ParameterizedTest
    @CsvSource({"bounce, INVALID_ADDRESS", "spamreport, OPTED_OUT", "unsubscribe, OPTED_OUT"})
    void anEventWithNothingButAnAddressIsNewsOfIt(String event, Refusal refusal) {
        ProviderEvent suppression =
                read("[{'event': '%s', 'status': '5.1.1', 'email': 'Sam@Bücher.example', 'sg_event_id': 'e1'}]"
                                .formatted(event))
                        .get(0);

        assertThat(suppression)
                .isEqualTo(
                        new ProviderEvent.Suppression("e1", "Sam@xn--bcher-kva.example", refusal, suppression.raw()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'event': 'account_status_change', 'type': 'compliance_suspend'}",
                "{'event': 'group_unsubscribe', 'email': 'sam@example.org'}",
                "{'event': 'bounce', 'type': 'blocked', 'email': 'sam@example.org'}",
                "{'event': 'spamreport', 'email': 'nobody'}",
                "{'event': 7, 'event': [], 'barid_attempt': 1e999999999999, 'sg_message_id': {}}",
                "[[[[[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]]]]]",
                "null"
            })
    void whatNamesNoMessageIsKeptAndTheRestOfItsBatchIsRead(String odd) {
        assertThat(read("[" + odd + ", {'event': 'delivered', 'sg_message_id': 'm1'}]"))
                .hasExactlyElementsOfTypes(ProviderEvent.Other.class, ProviderEvent.Receipt.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "[{"})
    void aBodyThatIsNoBatchIsKeptWhole(String body) {
        assertThat(read(body)).containsExactly(new ProviderEvent.Other(body));
    }

    @Provide
    Arbitrary<String> mutations() {
        return WebhookFixtures.mutationsOf(
                "[{'event': 'bounce', 'sg_event_id': 'e1', 'sg_message_id': 'm1.x', 'type': 'bounce',"
                        + " 'status': '5.1.1', 'email': 'sam@example.org'}, {'event': 'open', 'sg_message_id': 'm2',"
                        + " 'sg_machine_open': true}]");
    }

    @Property(tries = 500, seed = "1")
    void whateverTheJsonHoldsIsReadIntoSomethingStorable(@ForAll("mutations") String body) {
        assertThat(read(body)).isNotEmpty().allSatisfy(WebhookFixtures::assertPlainWords);
    }
}
