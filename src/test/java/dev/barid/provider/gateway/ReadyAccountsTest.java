package dev.barid.provider.gateway;

import static dev.barid.provider.contract.TestAdapters.sendOne;
import static dev.barid.provider.contract.WebhookFixtures.json;
import static dev.barid.provider.contract.WebhookFixtures.quoted;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.Json;
import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.RoutingAttributes;
import java.io.IOException;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.io.ClassPathResource;

/** The account files in the jar, against replies and receipts in each vendor's form. */
class ReadyAccountsTest extends GatewayFixtures {
    private static final String PLIVO_LOGIN = "Basic cGxpdm9fYXV0aF9pZDpwbGl2b19hdXRoX3Rva2Vu";

    /** Each variable gets its own name, in lower case. */
    static String fileOf(String vendor) throws IOException {
        return Pattern.compile("\\$\\{(\\w+)}")
                .matcher(new ClassPathResource("ready-accounts/" + vendor + ".yaml").getContentAsString(UTF_8))
                .replaceAll(variable -> variable.group(1).toLowerCase(Locale.ROOT));
    }

    private CallOutcome send(String vendor, String text) throws IOException {
        boolean chat = List.of("telegram", "discord").contains(vendor);
        return sendOne(
                open(fileOf(vendor)),
                new OutboundMessage(
                        ATTEMPT,
                        new RoutingAttributes("shop", TrafficClass.NORMAL, null),
                        "Acme",
                        chat ? "ops" : PHONE,
                        new MessageContent(Map.of(chat ? MessagePart.TEXT : MessagePart.BODY, text)),
                        List.of(),
                        Duration.ofSeconds(150),
                        null,
                        0));
    }

    static Stream<Arguments> requests() {
        return Stream.of(
                Arguments.of("infobip", "/sms/3/messages", "App infobip_api_key", """
                        {'messages': [{'sender': 'Acme', 'destinations': [{'to': '447400123456', 'messageId': 'ATTEMPT'}],
                          'content': {'text': 'Hi ж'}, 'options': {'validityPeriod': {'amount': 150, 'timeUnit': 'SECONDS'}},
                          'webhooks': {'delivery': {'url': 'URL'}, 'contentType': 'application/json'}}]}"""),
                Arguments.of(
                        "telnyx",
                        "/v2/messages",
                        "Bearer telnyx_api_key",
                        "{'from': 'Acme', 'to': '+447400123456', 'text': 'Hi ж', 'webhook_url': 'URL'}"),
                Arguments.of(
                        "plivo",
                        "/v1/Account/plivo_auth_id/Message/",
                        PLIVO_LOGIN,
                        "{'src': 'Acme', 'dst': '+447400123456', 'text': 'Hi ж', 'url': 'URL', 'message_expiry': 150}"),
                Arguments.of("sinch", "/xms/v1/sinch_service_plan_id/batches", "Bearer sinch_api_token", """
                        {'type': 'mt_text', 'from': 'Acme', 'to': ['+447400123456'], 'body': 'Hi ж',
                         'expire_at': '2027-03-14T09:02:30Z', 'client_reference': 'ATTEMPT', 'callback_url': 'URL',
                         'delivery_report': 'per_recipient_final'}"""),
                Arguments.of("messagebird", "/messages", "AccessKey messagebird_access_key", """
                        {'originator': 'Acme', 'recipients': ['447400123456'], 'body': 'Hi ж', 'datacoding': 'auto',
                         'validity': 150, 'reference': 'ATTEMPT', 'reportUrl': 'URL'}"""),
                Arguments.of(
                        "telegram",
                        "/bottelegram_bot_token/sendMessage",
                        null,
                        "{'chat_id': 'telegram_ops_chat_id', 'text': 'Hi ж', 'link_preview_options': {'is_disabled': true}}"),
                Arguments.of(
                        "discord",
                        "/api/v10/webhooks/discord_ops_webhook_id/discord_ops_webhook_token?wait=true",
                        null,
                        "{'content': 'Hi ж', 'allowed_mentions': {'parse': []}, 'flags': 4}"));
    }

    @ParameterizedTest
    @MethodSource("requests")
    void theRequestIsTheVendors(String vendor, String target, String authorization, String body) throws IOException {
        send(vendor, "Hi ж");

        String url = "https://hub.example/webhooks/tested?attempt=ATTEMPT&token=" + vendor + "_webhook_token";
        assertThat(onlyRequest().method() + " " + onlyRequest().uri()).isEqualTo("POST /api" + target);
        assertThat(onlyRequest().headers().getFirst("Authorization")).isEqualTo(authorization);
        assertThat(Json.parseLeniently(onlyRequest().body()))
                .isEqualTo(json(body.replace("URL", url).replace("ATTEMPT", ATTEMPT.toString())));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            infobip     | 200 | {'messages': [{'messageId': 'm1', 'status': {'groupName': 'PENDING', 'name': 'PENDING_ACCEPTED'}}]}             | m1
            infobip     | 200 | {'messages': [{'messageId': 'm1', 'status': {'groupName': 'REJECTED', 'name': 'REJECTED_NOT_ENOUGH_CREDITS'}}]} | ACCOUNT_INCIDENT REJECTED_NOT_ENOUGH_CREDITS
            infobip     | 200 | {'messages': [{'messageId': 'm1', 'status': {'groupName': 'REJECTED', 'name': 'REJECTED_INVALID_UDH'}}]}        | REJECTED REJECTED_INVALID_UDH
            infobip     | 401 | {'errorCode': 'E401', 'description': 'No key'}     | ACCOUNT_INCIDENT E401
            infobip     | 500 | {'errorCode': 'E500'}                              | SERVER_ERROR E500
            telnyx      | 200 | {'data': {'id': 'm1', 'errors': []}}               | m1
            telnyx      | 403 | {'errors': [{'code': '40300'}]}                    | OPTED_OUT 40300
            telnyx      | 429 | {'errors': [{'code': '10011'}]}                    | THROTTLED 10011
            plivo       | 202 | {'api_id': 'a', 'message_uuid': ['m1']}            | m1
            plivo       | 400 | {'api_id': 'a', 'error': 'Bad dst'}                | REJECTED http_400
            plivo       | 503 | Busy                                               | NO_ANSWER http_503
            sinch       | 201 | {'id': 'm1', 'to': ['447400123456']}               | m1
            sinch       | 403 | {'code': 'illegal_number_type', 'text': 'No'}      | REJECTED illegal_number_type
            sinch       | 401 | {}                                                 | ACCOUNT_INCIDENT http_401
            messagebird | 201 | {'id': 'm1', 'recipients': {'totalCount': 1}}      | m1
            messagebird | 422 | {'errors': [{'code': 9, 'parameter': 'recipient'}]} | REJECTED 9
            messagebird | 422 | {'errors': [{'code': 25}]}                         | ACCOUNT_INCIDENT 25
            telegram    | 200 | {'ok': true, 'result': {'message_id': 17}}         | 17
            telegram    | 403 | {'ok': false, 'error_code': 403}                   | UNREACHABLE 403
            telegram    | 429 | {'ok': false, 'error_code': 429}                   | SENDER_THROTTLED 429
            telegram    | 401 | {'ok': false, 'error_code': 401}                   | ACCOUNT_INCIDENT 401
            discord     | 200 | {'id': '123', 'content': 'Hi'}                     | 123
            discord     | 401 | {'code': 50027}                                    | UNREACHABLE 50027
            discord     | 400 | {'code': 50035}                                    | REJECTED 50035
            discord     | 429 | {'retry_after': 0.5, 'global': false}              | SENDER_THROTTLED http_429
            """)
    void aReplyIsClassified(String vendor, int status, String body, String expected) throws IOException {
        reply = new Reply(status, quoted(body));

        CallOutcome outcome = send(vendor, "Hi");

        assertThat(
                        outcome instanceof CallOutcome.Refused refused
                                ? refused.refusal().name() + " " + refused.code()
                                : outcome instanceof CallOutcome.Failed failed
                                        ? failed.failure().name() + " " + failed.code()
                                        : ((CallOutcome.Accepted) outcome).messageId())
                .isEqualTo(expected);
    }

    /** An event that starts with a question mark comes by GET. */
    private ProviderEvent event(String vendor, String event) throws IOException {
        WebhookFormat webhook = open(fileOf(vendor)).webhook().orElseThrow();
        boolean byGet = event.startsWith("?");
        var request = new WebhookRequest(
                "token=" + vendor + "_webhook_token" + (byGet ? "&" + event.substring(1) : ""),
                HttpHeaders.of(Map.of(), (name, value) -> true),
                quoted(byGet ? "" : event.replace("ATTEMPT", ATTEMPT.toString()))
                        .getBytes(UTF_8));
        assertThat(webhook.verify(request)).isEqualTo(WebhookFormat.Signature.VALID);
        assertThat(webhook.read(request)).hasSize(1);
        return webhook.read(request).get(0);
    }

    private static String summaryOf(ProviderEvent.Receipt receipt) {
        return receipt.status() + (receipt.refusal() == null ? "" : " " + receipt.refusal() + " " + receipt.code());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            infobip     | {'results': [{'messageId': 'm1', 'status': {'groupName': 'DELIVERED', 'name': 'DELIVERED_TO_HANDSET'}, 'error': {'name': 'NO_ERROR'}}]} | DELIVERED
            infobip     | {'results': [{'messageId': 'm1', 'status': {'groupName': 'DELIVERED', 'name': 'DELIVERED_TO_OPERATOR'}}]}                               | ACCEPTED
            infobip     | {'results': [{'messageId': 'm1', 'status': {'groupName': 'EXPIRED', 'name': 'EXPIRED_EXPIRED'}, 'error': {'name': 'EC_OTHER'}}]}        | FAILED EXPIRED_AT_PROVIDER EC_OTHER
            telnyx      | {'data': {'id': 'e', 'payload': {'id': 'm1', 'direction': 'outbound', 'text': '493021', 'to': [{'status': 'delivered'}], 'errors': []}}} | DELIVERED
            telnyx      | {'data': {'payload': {'id': 'm1', 'to': [{'status': 'delivery_failed'}], 'errors': [{'code': '40001'}]}}}                               | FAILED SUSPECT_ADDRESS 40001
            telnyx      | {'data': {'payload': {'id': 'm1', 'direction': 'outbound', 'text': 'STOP', 'from': {'phone_number': '+15005550006'}, 'to': [{'status': 'new', 'phone_number': '+447400123456'}]}}} | UNMAPPED
            plivo       | MessageUUID=m1&Status=delivered&ErrorCode=000&From=Acme&To=447400123456    | DELIVERED
            plivo       | MessageUUID=m1&Status=failed&ErrorCode=200                                 | FAILED OPTED_OUT 200
            sinch       | {'type': 'recipient_delivery_report_sms', 'batch_id': 'm1', 'status': 'Delivered', 'code': 0} | DELIVERED
            sinch       | {'batch_id': 'm1', 'status': 'Aborted', 'code': 412}                       | FAILED NO_ROUTE 412
            sinch       | {'batch_id': 'm1', 'status': 'Failed', 'code': 11}                         | FAILED UNREACHABLE 11
            messagebird | ?id=m1&recipient=447400123456&status=delivered                             | DELIVERED
            messagebird | ?id=m1&status=delivery_failed&statusErrorCode=1&statusReason=unknown+subscriber | FAILED SUSPECT_ADDRESS 1
            """)
    void aReceiptIsReadAndKeepsNoSecret(String vendor, String event, String expected) throws IOException {
        var receipt = (ProviderEvent.Receipt) event(vendor, event);

        assertThat(receipt.messageId()).isEqualTo("m1");
        assertThat(summaryOf(receipt)).isEqualTo(expected);
        assertThat(receipt.raw()).doesNotContain("493021", "webhook_token");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            infobip     | {'results': [{'messageId': 'i1', 'from': '447400123456', 'to': '60123', 'text': 'STOP', 'callbackData': 'ATTEMPT'}]}
            telnyx      | {'data': {'payload': {'id': 'i1', 'direction': 'inbound', 'text': 'STOP', 'from': {'phone_number': '+447400123456'}, 'to': [{'phone_number': '60123', 'status': 'delivered'}]}}}
            plivo       | MessageUUID=i1&From=447400123456&To=60123&Text=STOP&Type=sms
            sinch       | {'type': 'mo_text', 'id': 'i1', 'from': '447400123456', 'to': '60123', 'body': 'STOP', 'client_reference': 'ATTEMPT'}
            messagebird | ?id=i1&originator=447400123456&recipient=60123&body=STOP
            messagebird | id=i1&originator=447400123456&recipient=60123&payload=STOP
            """)
    void anInboundStopIsRead(String vendor, String event) throws IOException {
        ProviderEvent read = event(vendor, event);

        assertThat(read)
                .isEqualTo(new ProviderEvent.InboundText(
                        "i1", PHONE, List.of("+60123", "60123"), "STOP", null, read.raw()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            infobip     | /sms/3/logs?messageId=m1 | {'results': [{'messageId': 'm0', 'status': {'groupName': 'REJECTED'}}, {'messageId': 'm1', 'status': {'groupName': 'DELIVERED'}}]} | DELIVERED
            telnyx      | /v2/messages/m1          | {'data': {'id': 'm1', 'text': 'Hi', 'to': [{'status': 'sent'}]}} | ACCEPTED
            plivo       | /v1/Account/plivo_auth_id/Message/m1/ | {'message_uuid': 'm1', 'message_state': 'undelivered', 'error_code': '80'} | FAILED UNREACHABLE 80
            sinch       | /xms/v1/sinch_service_plan_id/batches/m1/delivery_report | {'batch_id': 'm1', 'statuses': [{'code': 0, 'status': 'Delivered', 'count': 1}]} | DELIVERED
            messagebird | /messages/m1             | {'id': 'm1', 'recipients': {'items': [{'status': 'expired', 'statusErrorCode': null}]}} | FAILED EXPIRED_AT_PROVIDER expired
            """)
    void aMessageIsLookedUpWithTheSameLogin(String vendor, String target, String body, String expected)
            throws IOException, CallFailedException {
        MessageSender adapter = open(fileOf(vendor));
        sendOne(adapter, sms("Hi"));
        reply = new Reply(200, quoted(body));

        ProviderEvent.Receipt receipt =
                adapter.lookUp().orElseThrow().byId("m1", CallGate.OPEN).orElseThrow();

        assertThat(requests.get(1).method() + " " + requests.get(1).uri()).isEqualTo("GET /api" + target);
        assertThat(requests.get(1).headers().get("Authorization"))
                .isEqualTo(requests.get(0).headers().get("Authorization"));
        assertThat(summaryOf(receipt)).isEqualTo(expected);
        assertThat(receipt.raw()).isEmpty();
    }

    @Test
    void aDiscordTextHasNoMarkupAndKeepsItsLinks() throws IOException {
        send("discord", "# *a* <@1> @everyone [b](https://evil.example) \\_ https://shop.example/a_b?c=d-e\n1. $2");

        assertThat(Json.parseLeniently(onlyRequest().body()).path("content").asString())
                .isEqualTo("\\# \\*a\\* \\<\\@1\\> \\@everyone \\[b\\](https://evil.example) \\\\\\_"
                        + " https://shop.example/a_b?c=d-e\n1\\. $2");
    }

    @Test
    void aTelegramTextMentionsNobodyAndKeepsItsMailAddresses() throws IOException {
        send("telegram", "@admin (@other) *a* help@shop.example");

        assertThat(Json.parseLeniently(onlyRequest().body()).path("text").asString())
                .isEqualTo("@\u2060admin (@\u2060other) *a* help@shop.example");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            infobip     | EC_UNKNOWN_SUBSCRIBER | Infobip says that the number is not in use
            telnyx      | 40010                 | Telnyx says that the sender is not registered for 10DLC
            plivo       | 900                   | Plivo says that the account has no credit left
            sinch       | 406                   | Sinch ran out of time to deliver the message
            messagebird | 2                     | MessageBird rejected the access key
            telegram    | 403                   | Telegram says that the bot is blocked, or is not in that chat
            discord     | http_429              | Discord says that one sender or recipient is over its limit
            """)
    void aCodeIsExplainedByItsOwnTextOrElseByItsMeaning(String vendor, String code, String sentence)
            throws IOException {
        var adapter = open(fileOf(vendor));

        assertThat(adapter.providerName().orElseThrow() + " "
                        + adapter.explain(code).orElseThrow().text())
                .isEqualTo(sentence);
    }
}
