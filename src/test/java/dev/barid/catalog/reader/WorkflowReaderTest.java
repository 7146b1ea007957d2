package dev.barid.catalog.reader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import dev.barid.testing.TestHome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkflowReaderTest {
    private static final String TYPE = """
            class: normal
            ttl: 1h
            params: {who: {}, code: {secret: true}}
            templates:
              1:
                sms: {body: "Hi {{who}}"}
                inbox: {body: "Hi"}
                variants:
                  secret: {sms: {body: "Hi"}, locales: {de: {sms: {body: "{{#who}}{{code}}{{/who}}"}}}}
            """;

    private static final String FILE = "catalog/types/a.yaml";

    @TempDir
    Path folder;

    private List<String> faultsOf(String keys) {
        ConfigFiles files = TestHome.in(folder)
                .with("catalog/tenants.yaml", "shop: {api_keys: [key], time_zone: UTC}")
                .with(FILE, TYPE + keys)
                .files();
        CatalogReader.read(files);
        return files.faultsByKey().stream().map(Fault::toString).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            []                                                             | steps: must hold from 1 to 20 steps
            [{send: [sms], wait: 1m}]                                      | steps[0]: must have exactly one of: send, wait, digest
            [{send: [sms], until: read}]                                   | steps[0].until: is unknown
            [{send: [email]}]                                              | steps[0]: needs templates.1.email
            [{wait: 1m}, {send: [inbox], template: secret}]                | steps[1]: needs templates.1.variants.secret.inbox
            [{send: [sms]}, {wait: 1m}]                                    | steps[1]: must be followed by a send step
            [{send: [sms]}, {wait: 1m}, {send: [inbox], unless: read}]     | steps[2].unless: asks whether a message was read, which sms cannot report
            [{send: [sms]}, {wait: 1m, until: read}, {send: [inbox]}]      | steps[1].until: asks whether a message was read, which sms cannot report
            [{send: [inbox]}, {send: [sms], unless: read}]                 | steps[1].unless: needs a wait before it
            [{wait: 1m}, {send: [sms], if: failed}]                        | steps[1].if: asks about earlier messages, but no step has sent one
            [{send: [inbox]}, {digest: {window: 1m}}, {send: [sms], unless: read}] | steps[2].unless: asks about earlier messages, but no step has sent one since the digest
            [{send: [sms]}, {digest: {window: 1m}}, {send: [inbox]}, {send: [sms], unless: read}] | steps[3].unless: needs a wait before it
            [{send: [sms], if: opened}]                                    | steps[0].if: must be delivered, read, failed or params.<name>
            [{send: [sms], if: params.vip}]                                | steps[0].if: names vip, which is not under params
            [{send: [sms], if: params.who, unless: params.who}]            | steps[0].unless: cannot be given beside if
            [{wait: 1h}, {send: [sms], template: secret}]                  | steps[1]: uses the secret code after waits of up to 1 h, but
            [{wait: 200d}, {wait: 200d}, {send: [sms]}]                    | steps[1]: brings the workflow's waits to over 366 days
            [{digest: {}}, {send: [sms]}]                                  | steps[0].digest: must have either a window or an at
            [{digest: {window: 32d}}, {send: [sms]}]                       | steps[0].digest.window: must be at most 31d
            [{digest: {window: 1m, sliding: true}}, {send: [sms]}]         | steps[0].digest.max_wait: is required for a sliding window
            [{digest: {sliding: 5m, max_wait: 1m}}, {send: [sms]}]         | steps[0].digest.max_wait: must be at least as long as the window
            [{digest: {at: '0 9 1 1 *'}}, {send: [sms]}]                   | steps[0].digest.at: must fall due in every month
            [{digest: {window: 1m, by: [code]}}, {send: [sms]}]            | steps[0].digest.by: names code, which is secret
            [{digest: {window: 1m}}, {digest: {window: 1m}}, {send: [sms]}] | steps[1]: is a second digest
            """)
    void aStepThatCouldNotWorkIsNamed(String steps, String fault) {
        assertThat(faultsOf("steps: " + steps)).singleElement().asString().startsWith(FILE + ": " + fault);
    }

    @ParameterizedTest
    @ValueSource(strings = {"channels: [sms]", "fallback: {sms: [inbox]}", "ordered: true"})
    void aKeyThatStepsReplaceIsRefusedBesideThem(String key) {
        assertThat(faultsOf("steps: [{wait: 1m}, {send: [sms]}]\n" + key))
                .singleElement()
                .asString()
                .startsWith(FILE + ": " + key.split(":", -1)[0] + ": cannot be given beside steps");
    }

    @Test
    void aLongWaitIsSoundWhereNoStepAfterItUsesASecret() {
        assertThat(
                        faultsOf(
                                "steps: [{send: [sms], template: secret}, {send: [inbox], if: failed}, {wait: 300d}, {send: [sms]}]"))
                .isEmpty();
    }

    @Test
    void aWorkflowHasTwentyStepsAtMost() {
        assertThat(faultsOf("steps: [" + "{send: [sms]},".repeat(20) + "]")).isEmpty();
        assertThat(faultsOf("steps: [" + "{send: [sms]},".repeat(21) + "]"))
                .containsExactly(FILE + ": steps: must hold from 1 to 20 steps");
    }
}
