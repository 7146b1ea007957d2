package dev.barid.provider.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Accounts;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.testing.TestHome;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatewayFaultsTest {
    private static final String START = "kind: http\nchannel: sms\nbase_url: https://sms.example\n";

    @TempDir
    Path folder;

    private List<String> faultsOf(String file) {
        ConfigFiles files = TestHome.in(folder).with("providers/x.yaml", file).files();
        Accounts.read(files, Set.of());
        return files.faults().stream()
                .map(fault -> fault.replace("providers/x.yaml: ", ""))
                .toList();
    }

    @Test
    void anEmptyDescriptionIsToldWhatItNeeds() {
        assertThat(faultsOf("kind: http"))
                .containsExactlyInAnyOrder("channel: is required", "request: is required", "base_url: is required");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            method: DELETE                                  | method: must be one of
            path: send                                      | path: must start with one slash
            path: //other.example/send                      | path: must start with one slash
            path: '/send?key=1'                             | path: must start with one slash
            json: {a: '{{subject}}'}                        | json.a: has an unknown placeholder; known here: {{attempt_id}}, {{body}}
            json: {a: '{{#body}}'}                          | json.a: has a {{ that starts no placeholder
            json: {a: '{{from}}'}                           | json.a: uses {{from}}, and the account has no from
            json: {a: '{{receipt_url}}'}                    | json.a: uses {{receipt_url}}, and the account has no receipts
            json: {'{{to}}': a}                             | json.{{to}}: cannot have a placeholder in its name
            json: {a: {$number: '{{body}}'}}                | json.a.$number: must be a number
            json: {a: {$each_attachment: '{{filename}}'}}   | json.a.$each_attachment: is only for e-mail
            json: {a: {$each_param: '{{param}}'}}           | json.a.$each_param: is only for WhatsApp
            json: {a: {$if: x, $then: y}}                   | json.a.$if: must be a placeholder
            json: {a: {$if: '{{to}}', $then: '{{body}}'}}   | json.a.$then: cannot have a placeholder
            json: '{"a": 1}'                                | json: must be written as YAML
            json: {a: b}, form: {a: b}                      | form: is a second body
            method: GET, json: {a: b}                       | json: cannot go with a GET
            form: {a: [b]}                                  | form.a: must be a single value
            xml: {a: b, c: d}                               | xml: must hold exactly one key
            xml: {a: {'b c': d}}                            | xml.a.b c: must be named as an XML element
            xml: {a: {'@b': [c]}}                           | xml.a.@b: must be a single value
            headers: {Host: other.example}                  | headers.Host: is a header that cannot be set
            headers: {Content-Length: x}                    | headers.Content-Length: is a header that cannot be set
            headers: {'A b': x}                             | headers.A b: must be a header's name
            headers: {A: "x\\ny"}                           | headers.A: must be one line of ASCII
            headers: {key: x}, idempotency_header: Key      | headers.key: is already set
            idempotency_header: null                        | idempotency_header: has no value
            body: x                                         | body: is unknown
            """)
    void aFaultOfTheRequestIsNamedByItsKey(String keys, String fault) {
        assertThat(faultsOf(START + "request: {query: {to: '{{to}}', text: '{{body}}'}, " + keys + "}"))
                .singleElement()
                .asString()
                .startsWith("request." + fault);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            look_up: {request: {path: /a}, status: /s, statuses: {a: read}}                     | look_up.request: must use {{message_id}}
            look_up: {request: {path: '/{{message_id}}'}, statuses: {a: read}}                  | look_up.status: is required
            look_up: {request: {path: '/{{message_id}}'}, status: [], statuses: {a: read}}      | look_up.status: must name at least one
            oauth: {token_url: 'https://a.example', client_id: a, client_secret: b}             | oauth: sets the Authorization header
            escape: [markdown]                                                                  | escape: is unknown
            receipts: {hmac: {header: A, secret: b}, by_get: true, message_id: /i, status: /s, statuses: {a: read}} | receipts.by_get: needs a token
            """)
    void aFaultOfAnotherSectionIsNamedByItsKey(String section, String fault) {
        assertThat(faultsOf(START + """
                request: {headers: {authorization: a}, json: ['{{to}}', '{{body}}']}
                reply: {message_id: /id}
                """ + section)).singleElement().asString().startsWith(fault);
    }

    @Test
    void everyOtherFaultIsNamedInOnePass() {
        assertThat(faultsOf(START + """
                platform: apns
                request: {json: {text: "{{body}}"}}
                reply: {format: text, message_id: 'ID:\\w+', code: '(', codes: {1: fine}, statuses: {4xx: rejected}}
                receipts: {status: state, statuses: {ok: arrived}, codes: {1: accepted, 2: {means: rejected, next: x}}}
                """))
                .extracting(fault -> fault.substring(0, fault.indexOf(": ")))
                .containsExactlyInAnyOrder(
                        "platform",
                        "request",
                        "reply.message_id",
                        "reply.code",
                        "reply.codes.1",
                        "reply.statuses.4xx",
                        "receipts",
                        "receipts.status",
                        "receipts.statuses.ok",
                        "receipts.codes.1",
                        "receipts.codes.2.text",
                        "receipts.codes.2.next",
                        "receipts.message_id");
    }

    @Test
    void aFaultQuotesNoSecret() {
        assertThat(faultsOf(START + """
                request: {headers: {Key: "hunter{{hunter}}"}, json: ["{{to}}", "{{body}}", "{{receipt_url}}"]}
                receipts: {token: {secret: hunter}, status: /s, statuses: {1: delivered}}
                """)).hasSize(2).noneMatch(fault -> fault.contains("hunter"));
    }
}
