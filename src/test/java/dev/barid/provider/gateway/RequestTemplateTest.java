package dev.barid.provider.gateway;

import static dev.barid.provider.contract.TestAdapters.sendOne;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.message.Attachment;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.UrlEncodedForm;
import dev.barid.testing.Manual;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;
import tools.jackson.databind.JsonNode;

class RequestTemplateTest extends GatewayFixtures {
    private static final String AWKWARD = "\"},\\ &to=1#? </text>]]> {{to}} ${x} $1 RAW(a) 100% %2F+ ж😀\r\n\tend";
    private static final List<Attachment> FILES = List.of(
            new Attachment("a \"b\".pdf", "application/pdf", "QQ=="), new Attachment("c.txt", "text/plain", "Qg=="));

    private static CallOutcome send(MessageSender adapter, OutboundMessage message) {
        return sendOne(adapter, message);
    }

    private static JsonNode json(String text) {
        return Json.MAPPER.readTree(text);
    }

    private static OutboundMessage push(String token, Map<String, String> data) {
        return message(
                token,
                new MessageContent(Map.of(MessagePart.TITLE, "Hi", MessagePart.BODY, "There"), data),
                List.of(),
                null);
    }

    @Test
    void aValueInJsonStaysOneText() {
        send(open("sms", PLAIN_REQUEST), sms(AWKWARD));

        assertThat(json(onlyRequest().body()))
                .isEqualTo(Json.MAPPER.valueToTree(Map.of("to", PHONE, "text", AWKWARD, "ref", ATTEMPT.toString())));
        assertThat(onlyRequest().headers().getFirst("Content-Type")).isEqualTo("application/json");
        assertThat(onlyRequest().uri()).hasPath("/api");
    }

    @Test
    void aValueInAFormStaysOneField() {
        send(open("sms", "request: {method: put, form: {to: '{{to}}', text: '{{body}}', flash: false}}"), sms(AWKWARD));

        assertThat(onlyRequest().method()).isEqualTo("PUT");
        assertThat(UrlEncodedForm.parse(onlyRequest().body()).fields())
                .extracting(field -> field.getName() + "=" + field.getValue())
                .containsExactly("to=" + PHONE, "text=" + AWKWARD, "flash=false");
    }

    @Test
    void aValueInAQueryStaysOneParameter() {
        send(open("sms", "request: {method: GET, path: /send, query: {to: '{{to}}', text: '{{body}}'}}"), sms(AWKWARD));

        assertThat(onlyRequest().method()).isEqualTo("GET");
        assertThat(onlyRequest().uri()).hasPath("/api/send");
        assertThat(UrlEncodedForm.parse(onlyRequest().uri().getRawQuery()).fields())
                .extracting(field -> field.getName() + "=" + field.getValue())
                .containsExactly("to=" + PHONE, "text=" + AWKWARD);
    }

    @Test
    void aValueInXmlStaysTheTextOfItsElementOrAttribute() throws Exception {
        send(open("sms", """
                request:
                  xml:
                    sms:
                      "@note": "{{body}}"
                      to: ["{{to}}", "{{to_digits}}"]
                      text: {"@lang": en, "#text": "{{body}}"}
                """), sms(AWKWARD));

        Element root = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(onlyRequest().body().getBytes(UTF_8)))
                .getDocumentElement();
        assertThat(onlyRequest().body()).contains("<to>+447400123456</to><to>447400123456</to><text lang=\"en\">");
        assertThat(root.getAttribute("note")).isEqualTo(AWKWARD);
        assertThat(root.getLastChild().getTextContent()).isEqualTo(AWKWARD);
    }

    @Test
    void whatXmlCannotHoldIsRefusedAndNotDropped() {
        assertThat(send(open("sms", "request: {xml: {sms: '{{to}} {{body}}'}}"), sms("bell\u0007")))
                .isEqualTo(Refusal.REJECTED.outcome("unfit_for_xml"));
        assertThat(requests).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a\r\nX-Other: 1", "a\nb", "čĊX-Other: 1"})
    void aValueCannotAddAHeader(String text) {
        assertThat(send(open("sms", "request: {headers: {To: '{{to}}', Text: '{{body}}'}}"), sms(text)))
                .isEqualTo(Refusal.REJECTED.outcome("unfit_for_header"));
        assertThat(requests).isEmpty();
    }

    @Test
    void headersArriveAsTyped() {
        send(open("sms", """
                request:
                  basic_auth: {username: ana, password: secret}
                  headers: {X-Text: "{{body}}", X-Link: "<{{unsubscribe_url}}>", content-type: text/xml}
                  xml: {to: "{{to}}"}
                """), sms("[{{x}}, ${y}]"));

        assertThat(onlyRequest().headers())
                .containsEntry("X-text", List.of("[{{x}}, ${y}]"))
                .containsEntry("Authorization", List.of("Basic YW5hOnNlY3JldA=="))
                .containsEntry("Content-type", List.of("text/xml"))
                .doesNotContainKey("X-link");
    }

    @Test
    void aValueInThePathStaysInItsSegment() {
        send(
                open("push", "request: {path: '/devices/{{to}}/push', json: ['{{body}}']}"),
                push("a:b?c#d@e {{f}}%2F;ж", Map.of()));

        assertThat(onlyRequest().uri().toString())
                .isEqualTo("/api/devices/a%3Ab%3Fc%23d%40e%20%7B%7Bf%7D%7D%252F%3B%D0%B6/push");
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", ".", "../admin", "a\\b"})
    void aValueThatCouldLeaveItsSegmentIsRefused(String token) {
        assertThat(send(
                        open("push", "request: {path: '/devices/{{to}}/push', json: ['{{body}}']}"),
                        push(token, Map.of())))
                .isEqualTo(Refusal.REJECTED.outcome("unfit_for_path"));
        assertThat(requests).isEmpty();
    }

    @Test
    void aPushCarriesItsDataAndItsExpiry() {
        send(open("push", """
                request:
                  json:
                    token: "{{to}}"
                    alert: "{{title}}: {{body}}{{url}}"
                    link: "{{url}}"
                    data: "{{data}}"
                    order: "{{data.order}}"
                    ttl: [{$number: "{{minutes_left}}"}, {$number: "{{expires_at_epoch}}"}, "{{expires_at}}"]
                    fixed: [{$number: 5}, 007, true, null]
                """), push("t1", Map.of("order", "A\"1")));

        assertThat(json(onlyRequest().body())).isEqualTo(json("""
                {"token": "t1", "alert": "Hi: There", "data": {"order": "A\\"1"}, "order": "A\\"1",
                 "ttl": [2, 1805014950, "2027-03-14T09:02:30Z"], "fixed": [5, "007", true, null]}
                """));
    }

    @Test
    void theManualsMailerCarriesAttachmentsAndLeavesOutWhatAMailLacks() {
        MessageSender mailer = open(Manual.example("http-gateway.md", "providers/mailer.yaml"));
        var content = new MessageContent(Map.of(MessagePart.SUBJECT, "Hi", MessagePart.TEXT, "There"));

        send(mailer, message("sam@example.org", content, FILES, URI.create("https://hub.example/u/1")));
        send(mailer, message("sam@example.org", content, List.of(), null));

        assertThat(json(requests.get(0).body())).isEqualTo(json("""
                {"from": {"email": "hello@shop.example", "name": "Acme"}, "to": ["sam@example.org"], "subject": "Hi",
                 "content": [{"type": "text/plain", "value": "There"}],
                 "headers": {"List-Unsubscribe": "<https://hub.example/u/1>"},
                 "files": [{"name": "a \\"b\\".pdf", "type": "application/pdf", "data": "QQ=="},
                           {"name": "c.txt", "type": "text/plain", "data": "Qg=="}]}
                """));
        assertThat(json(requests.get(1).body()).propertyNames())
                .containsExactlyInAnyOrder("from", "to", "subject", "content");
    }

    @Test
    void aMailIsNotSentWithoutItsAttachments() {
        MessageSender adapter = open("email", "request: {form: {to: '{{to}}', text: '{{text}}'}}");

        assertThat(send(
                        adapter,
                        message("sam@example.org", new MessageContent(Map.of(MessagePart.TEXT, "Hi")), FILES, null)))
                .isEqualTo(Refusal.NO_ROUTE.outcome("attachments_unsupported"));
        assertThat(requests).isEmpty();
    }
}
