package dev.barid.app.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.app.home.ValidatedHome;
import dev.barid.testing.TestHome;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertWebhookSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {url: 'http://127.0.0.1:1/alerts'}                  | barid.alerts.webhook.secret | is required
            {secret: whsec_AAECAwQFBgcICQoLDA0ODxAREhMUFRYX}    | barid.alerts.webhook.url    | is required
            {url: 'http://127.0.0.1:1/alerts', secret: hunter2} | barid.alerts.webhook.secret | must be whsec_
            """)
    void aFaultyWebhookIsNamedAndItsSecretIsNot(String webhook, String key, String reason, @TempDir Path folder) {
        TestHome home = TestHome.in(folder).with("application.yaml", "barid.alerts.webhook: " + webhook);
        var files = home.files();

        new SettingsReader(files, ValidatedHome.environment(home.home(), Map.of())).read();

        assertThat(files.faults())
                .singleElement()
                .asString()
                .contains(key, reason)
                .doesNotContain("hunter2");
    }
}
