package dev.barid.app.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.barid.api.auth.Operator;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.testing.TestHome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsReaderTest {
    @TempDir
    Path folder;

    private ConfigFiles filesWith(String yaml) {
        return TestHome.in(folder).with("application.yaml", yaml).files();
    }

    private List<String> faultsOf(String yaml) {
        ConfigFiles files = filesWith(yaml);
        new SettingsReader(files, Map.of()).read();
        return files.faults();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {url: 'http://127.0.0.1:1/alerts'}                  | barid.alerts.webhook.secret | is required
            {secret: whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYX}    | barid.alerts.webhook.url    | is required
            {url: 'http://127.0.0.1:1/alerts', secret: hunter2} | barid.alerts.webhook.secret | must be whsec_
            """)
    void aFaultyWebhookIsNamedAndItsSecretIsNot(String webhook, String key, String reason) {
        assertThat(faultsOf("barid.alerts.webhook: " + webhook))
                .singleElement()
                .asString()
                .contains(key, reason)
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [api, urgent] | must list some of api, webhooks, transactional
            [api]         | needs an outside database and broker
            """)
    void rolesThatNoNodeCouldFulfilAreRefused(String roles, String reason) {
        assertThat(faultsOf("barid.roles: " + roles)).singleElement().asString().contains("barid.roles", reason);
    }

    @Test
    void aVariableSetsOneOperatorsPasswordAndLeavesTheRestOfTheList() {
        ConfigFiles files = filesWith("""
                barid.operators:
                  - {user: ana, role: admin}
                  - {user: kim, password: written, role: campaigns, tenants: [shop]}
                """);

        Settings settings = new SettingsReader(files, Map.of("BARID_OPERATORS_0_PASSWORD", "given"))
                .read()
                .orElseThrow();

        assertThat(files.faults()).isEmpty();
        assertThat(settings.operators())
                .extracting(Operator::user, operator -> operator.password().value())
                .containsExactly(tuple("ana", "given"), tuple("kim", "written"));
    }

    @Test
    void aMisspeltKeyIsRefusedInAListTooAndAnUnusedOneIsNot() {
        assertThat(faultsOf("""
                barid.operators: [{user: ana, password: a, role: admin, tenant: shop}]
                spring.artemis: {user: barid, password: b}
                spring.datasource: {username: barid, password: c}
                """)).containsExactly("application.yaml: barid.operators[0].tenant: is unknown");
    }
}
