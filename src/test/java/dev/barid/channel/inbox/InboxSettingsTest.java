package dev.barid.channel.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.reader.CatalogReader;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.testing.TestHome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InboxSettingsTest {
    private static final String SMTP = "kind: smtp\nhost: 127.0.0.1\nport: 2525\nfrom: a@example.org\n";
    private static final String FALLS_BACK = """
            class: normal
            channels: [sms]
            fallback: {sms: [inbox]}
            templates: {1: {sms: {body: Hi}, inbox: {body: Hi}}}
            """;

    private TestHome home;
    private List<String> faults;

    @BeforeEach
    void writeTenant(@TempDir Path folder) {
        home = TestHome.in(folder).with("catalog/tenants.yaml", "shop: {api_keys: [k], time_zone: UTC}");
    }

    private List<Account> read() {
        ConfigFiles files = home.files();
        Catalog catalog = CatalogReader.read(files);
        Accounts accounts =
                Accounts.read(files, catalog.tenants().keySet()).withBuiltIn(InboxAdapter.accountsFor(catalog), files);
        faults = files.faults();
        return accounts.all();
    }

    @Test
    void theAccountExistsAndKeepsItsNameOnlyWhereATypeUsesTheChannel() {
        home.with("providers/inbox.yaml", SMTP);
        assertThat(read()).extracting(Account::kind).containsExactly("smtp");
        assertThat(faults).isEmpty();

        home.with("catalog/types/note.yaml", FALLS_BACK)
                .with("providers/mail.yaml", SMTP + "limits: {budget: inbox}\n");
        assertThat(read()).extracting(Account::kind).contains("inbox");
        assertThat(faults)
                .satisfiesExactly(
                        fault -> assertThat(fault).contains("providers/inbox.yaml", "rename it"),
                        fault -> assertThat(fault).contains("providers/mail.yaml", "limits.budget"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "https://*.example.org", "example.org", "https://example.org/app", "null"})
    void anOriginNamesOneSite(String origin) {
        home.with("catalog/tenants.yaml", "shop: {api_keys: [k], time_zone: UTC, inbox_origins: ['" + origin + "']}");

        assertThat(read()).isEmpty();
        assertThat(faults).singleElement().asString().contains("shop.inbox_origins[0]", "an origin");
    }
}
