package dev.barid.provider.gateway;

import static dev.barid.provider.contract.TestAdapters.sendOne;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.EnumNames;
import dev.barid.provider.spi.CallOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyRulesTest extends GatewayFixtures {
    private static final String XML =
            "reply: {format: xml, message_id: /r/message/@id, code: /r/code, codes: {OK: accepted, E1: no_route}}";

    private String meaningOf(String file, int status, String body) {
        reply = new Reply(status, body == null ? "" : body);
        CallOutcome outcome = sendOne(open("sms", file), sms("Hi"));
        if (outcome instanceof CallOutcome.Accepted accepted) {
            return "accepted " + accepted.messageId();
        }
        return outcome instanceof CallOutcome.Refused refused
                ? EnumNames.of(refused.refusal()) + " " + refused.code()
                : EnumNames.of(((CallOutcome.Failed) outcome).failure()) + " " + ((CallOutcome.Failed) outcome).code();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | {"sent": [{"status": 0, "id": 12345678901234567890}]} | accepted 12345678901234567890
            200 | {"sent": [{"status": 0}]}                             | accepted null
            200 | {"sent": [{"status": 3}]}                             | invalid_address 3
            500 | {"sent": [{"status": 3}]}                             | invalid_address 3
            504 | {"sent": [{"status": 3}]}                             | no_answer http_504
            500 | {"sent": [{"status": 0}]}                             | server_error 0
            200 | {"sent": [{"status": 7}]}                             | rejected 7
            200 | {"sent": [{"status": 7, "id": "m1"}]}                 | no_answer 7
            200 | {"sent": [{"status": "bad-447400123456"}]}            | rejected unlisted
            200 | {"sent": [{"status": {"deep": []}}]}                  | no_answer http_200
            200 | <html>Please sign in</html>                           | no_answer http_200
            410 |                                                       | opted_out http_410
            208 |                                                       | accepted null
            409 |                                                       | rejected http_409
            404 |                                                       | account_incident http_404
            """)
    void aCodeDecidesBeforeAStatusAndDoubtIsNoAnswer(int status, String body, String meaning) {
        assertThat(meaningOf(PLAIN_REQUEST + """
                reply:
                  message_id: /sent/0/id
                  code: /sent/status
                  codes: {0: accepted, 3: invalid_address}
                  statuses: {410: opted_out, 208: accepted}
                """, status, body)).isEqualTo(meaning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ID:ab12            | accepted ab12
            ERR:105, no such   | invalid_address 105
            ERR:999            | rejected 999
            Under maintenance  | no_answer http_200
            """)
    void plainTextIsReadByPatterns(String body, String meaning) {
        String rules =
                "reply: {format: text, message_id: 'ID:(\\w+)', code: 'ERR:(\\d+)', codes: {105: invalid_address}}";

        assertThat(meaningOf(PLAIN_REQUEST + rules, 200, body)).isEqualTo(meaning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <s:r xmlns:s="urn:x"><s:code> OK </s:code><message id="m1"/></s:r> | accepted m1
            <?xml version="1.0"?><r><code><![CDATA[E1]]></code></r>            | no_route E1
            <r><code>OK</code>                                                 | no_answer http_200
            """)
    void xmlIsReadWithoutItsNamespaces(String body, String meaning) {
        assertThat(meaningOf(PLAIN_REQUEST + XML, 200, body)).isEqualTo(meaning);
    }

    @Test
    void anEntityInXmlIsNotRead() throws IOException {
        Path file = Files.writeString(folder.resolve("entity.txt"), "OK");
        String body = "<!DOCTYPE r [<!ENTITY e SYSTEM '" + file.toUri() + "'>]><r><code>&e;</code></r>";

        assertThat(meaningOf(PLAIN_REQUEST + XML, 200, body)).isEqualTo("no_answer http_200");
    }

    @Test
    void withNoRulesTheStatusDecides() {
        assertThat(meaningOf(PLAIN_REQUEST, 204, "")).isEqualTo("accepted null");
    }

    @Test
    void aConflictOverAnIdempotencyKeyIsNoRefusal() {
        assertThat(meaningOf("request: {idempotency_header: Key, json: ['{{to}}', '{{body}}']}", 409, ""))
                .isEqualTo("no_answer http_409");
    }
}
