package dev.barid.app.settings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.app.home.ValidatedHome;
import dev.barid.testing.TestHome;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RolesSettingTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [api, urgent] | must list some of api, webhooks, transactional
            [api]         | needs an outside database and broker
            """)
    void rolesThatNoNodeCouldLiveUpToAreRefused(String roles, String reason, @TempDir Path folder) {
        TestHome home = TestHome.in(folder).with("application.yaml", "barid.roles: " + roles);
        var files = home.files();

        new SettingsReader(files, ValidatedHome.environment(home.home(), Map.of())).read();

        assertThat(files.faults()).singleElement().asString().contains("barid.roles", reason);
    }
}
