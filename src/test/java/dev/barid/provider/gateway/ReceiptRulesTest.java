package dev.barid.provider.gateway;

import static dev.barid.provider.contract.TestAdapters.sendOne;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookFormat.Signature;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.support.UrlEncodedForm;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReceiptRulesTest extends GatewayFixtures {
    private static final String TOKEN = "0123456789+abcdef/";
    private static final String SIGNED = "hmac: {secret: s, header: Proof}, ";
    private static final String MAPPING = "message_id: /id, status: /state, statuses: {ok: delivered, bad: failed}";

    private WebhookFormat receipts(String rules) {
        return open("sms", PLAIN_REQUEST + "reply: {message_id: /id}\nreceipts: {" + rules + "}")
                .webhook()
                .orElseThrow();
    }

    private static WebhookRequest post(String query, String proof, String body) {
        return new WebhookRequest(
                query,
                HttpHeaders.of(proof.isEmpty() ? Map.of() : Map.of("proof", List.of(proof)), (name, value) -> true),
                body.getBytes(UTF_8));
    }

    private static List<String> read(WebhookFormat format, String query, String body) {
        return format.read(post(query, "", body)).stream()
                .map(event -> event instanceof ProviderEvent.Receipt receipt
                        ? "%s %s %s %s"
                                .formatted(receipt.messageId(), receipt.status(), receipt.refusal(), receipt.attempt())
                        : "other " + event.raw())
                .toList();
    }

    /** The second test case of RFC 4231 and of RFC 2202. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            prefix: v1=      | v1=5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843
            encoding: base64 | W9zBRr9gdU5qBCQmCJV1x1oAPwidJzmDnexYuWTsOEM=
            algorithm: sha1  | EFFCDF6AE5EB2FA2D27416D5F184DF9C259A7C79
            """)
    void anHmacHoldsForItsOwnBytesOnly(String option, String signature) {
        WebhookFormat format = receipts("hmac: {secret: Jefe, header: Proof, " + option + "}, " + MAPPING);
        String body = "what do ya want for nothing?";

        assertThat(format.verify(post("", signature, body))).isEqualTo(Signature.VALID);
        assertThat(format.verify(post("", signature, body + " "))).isEqualTo(Signature.INVALID);
        assertThat(format.verify(post("", "", body))).isEqualTo(Signature.INVALID);
    }

    @Test
    void anInboundTextIsToldFromAReceiptThatQuotesItsMessage() {
        WebhookFormat format = receipts(SIGNED + MAPPING + ", inbound: {id: /id, from: /from, to: /to, text: /text}");
        String text = "{\"id\": \"m1\", \"from\": \"447400123456\", \"to\": 60123, \"text\": \"Stop\\nthanks\"}";
        String national = text.replace("4474", "074");

        assertThat(format.read(post("", "", text)))
                .containsExactly(new ProviderEvent.InboundText(
                        "m1", "+447400123456", List.of("+60123", "60123"), "Stop\nthanks", null, text));
        assertThat(read(format, "", text.replace("}", ", \"state\": \"ok\"}")))
                .containsExactly("m1 DELIVERED null null");
        assertThat(read(format, "", national)).containsExactly("other " + national);
    }

    @Test
    void aTokenCountsOnlyInItsHeader() {
        WebhookFormat format = receipts("token: {secret: " + TOKEN + ", header: Proof, prefix: 'Bearer '}, " + MAPPING);

        assertThat(format.verify(post("", "Bearer " + TOKEN, ""))).isEqualTo(Signature.VALID);
        assertThat(format.verify(post("", "Bearer " + TOKEN + "x", ""))).isEqualTo(Signature.INVALID);
        assertThat(format.verify(post(UrlEncodedForm.encode(Map.of("token", TOKEN)), "", "")))
                .isEqualTo(Signature.INVALID);
    }

    @Test
    void theReceiptUrlCarriesATokenAndNamesItsAttempt() {
        MessageSender adapter = open("sms", """
                request: {form: {to: "{{to}}", text: "{{body}}", dlr: "{{receipt_url}}"}}
                receipts: {token: {secret: %s}, format: form, status: /s, statuses: {1: delivered}}
                """.formatted(TOKEN));
        sendOne(adapter, sms("Hi"));
        String query = URI.create(
                        UrlEncodedForm.parse(onlyRequest().body()).get("dlr").orElseThrow())
                .getRawQuery();
        WebhookFormat format = adapter.webhook().orElseThrow();

        assertThat(format.verify(post(query, "", "s=1"))).isEqualTo(Signature.VALID);
        assertThat(format.verify(post("attempt=" + ATTEMPT, "", "s=1"))).isEqualTo(Signature.INVALID);
        assertThat(read(format, query, "s=1&flag")).containsExactly(" DELIVERED null " + ATTEMPT);
    }

    @Test
    void aUrlThatTheSignatureDoesNotCoverNamesNoAttempt() {
        assertThat(read(receipts(SIGNED + MAPPING), "attempt=" + ATTEMPT, "{\"id\": \"m1\", \"state\": \"ok\"}"))
                .containsExactly("m1 DELIVERED null null");
    }

    @Test
    void oneOddEventDoesNotFailItsBatch() {
        WebhookFormat format = receipts(SIGNED + MAPPING + ", each: /events, code: /error, codes: {21: opted_out}");

        assertThat(read(format, "", """
                {"events": [{"id": "m1", "state": "bad", "error": 21}, null, {"id": "m\\u0000", "state": "ok"},
                            {"id": "m2", "state": "new"}, {"id": "m3", "state": "bad", "more": {}}]}
                """))
                .containsExactly(
                        "m1 FAILED OPTED_OUT null",
                        "other null",
                        "other {\"id\":\"m\\u0000\",\"state\":\"ok\"}",
                        "m2 UNMAPPED null null",
                        "m3 FAILED REJECTED null");
        assertThat(read(format, "", "not JSON")).containsExactly("other not JSON");
    }

    @Test
    void aBatchInXmlIsReadAndAnsweredAsTheGatewayWants() {
        WebhookFormat format = receipts(SIGNED + MAPPING
                + ", format: xml, each: /dlrs/dlr, codes: {bad: unreachable},"
                + " acknowledge: {body: <ok/>, content_type: text/xml}");

        assertThat(read(
                        format,
                        "",
                        "<dlrs><dlr><id>1</id><state>ok</state></dlr><dlr><id>2</id><state>bad</state></dlr></dlrs>"))
                .containsExactly("1 DELIVERED null null", "2 FAILED UNREACHABLE null");
        assertThat(format.acknowledgement()).isEqualTo(new WebhookFormat.Acknowledgement("text/xml", "<ok/>"));
    }

    @Test
    void anAccountWithNoReceiptsHasNoWebhook() {
        assertThat(open("sms", PLAIN_REQUEST).webhook()).isEmpty();
    }
}
