package dev.barid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.reader.CatalogReader;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each file in catalog/ and providers/ is read, or else {@code check} names it. */
class HomeFilesTest {
    @TempDir
    Path home;

    private String atFirst;

    @BeforeEach
    void init() {
        run("init", home.toString());
        atFirst = check();
        assertThat(atFirst).contains("is sound").doesNotContain("Warning");
    }

    private static String run(String... arguments) {
        var printed = new StringWriter();
        Barid.commandLine()
                .setOut(new PrintWriter(printed))
                .setErr(new PrintWriter(printed, true))
                .execute(arguments);
        return printed.toString();
    }

    private String check() {
        return run("check", "--home", home.toString());
    }

    private Path place(String name) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        return home.resolve(name);
    }

    private void move(String from, String to) throws IOException {
        Files.move(home.resolve(from), place(to));
    }

    private void link(String name, String target) throws IOException {
        Files.createSymbolicLink(place(name), Path.of(target));
    }

    @ParameterizedTest
    @CsvSource({
        "catalog/types/auth.otp.yaml,     catalog/types/login/codes/auth.otp.yaml",
        "catalog/types/auth.otp.yaml,     catalog/types/auth.otp.YML",
        "catalog/types/order.update.yaml, catalog/types/orders/order.update.yaml",
        "catalog/tenants.yaml,            catalog/Tenants.yml",
        "providers/twilio.yaml,           providers/sms/twilio.Yaml"
    })
    void aMovedOrRenamedFileIsStillRead(String from, String to) throws IOException {
        move(from, to);

        assertThat(check()).isEqualTo(atFirst);
    }

    @Test
    void aLinkedFolderIsReadWithTheHtmlBesideItsType() throws IOException {
        move("catalog/types/order.update.yaml", "elsewhere/order.update.yaml");
        move("catalog/types/order.update.html", "elsewhere/order.update.html");
        link("catalog/types/orders", "../../elsewhere");

        assertThat(check()).isEqualTo(atFirst);
    }

    @Test
    void aConfigMapsFilesAreReadOnceAndWhatToolsLeaveIsIgnored() throws IOException {
        move("providers/twilio.yaml", "providers/..2027_01_01/twilio.yaml");
        link("providers/..data", "..2027_01_01");
        link("providers/twilio.yaml", "..data/twilio.yaml");
        TestHome.in(home).with("providers/._smtp.yaml", "\0").with("catalog/.git/config", "");

        assertThat(check()).isEqualTo(atFirst);
    }

    @Test
    void twoFilesOfOneNameAndLinksThatLeadNowhereAreFaults() throws IOException {
        Files.copy(home.resolve("catalog/types/auth.otp.yaml"), place("catalog/types/old/auth.otp.yml"));
        Files.copy(home.resolve("catalog/tenants.yaml"), place("catalog/tenants.yml"));
        link("providers/gone.yaml", "nowhere.yaml");
        link("providers/again", ".");

        assertThat(check())
                .contains("catalog/types/old/auth.otp.yml: has the same name as catalog/types/auth.otp.yaml")
                .contains("catalog/tenants.yml: has the same name as catalog/tenants.yaml")
                .contains("providers/gone.yaml: is missing")
                .contains("providers/again: links to a folder that holds it")
                .doesNotContain("is sound");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "catalog/auth.otp.yaml",
                "catalog/Type/auth.otp.yaml",
                "catalog/types/auth.otp.yaml.txt",
                "catalog/types/auth.otp.json",
                "catalog/types/.auth.otp.yaml",
                "catalog/types/.off/auth.otp.yaml",
                "providers/auth"
            })
    void aFileThatNothingReadsIsNamed(String name) throws IOException {
        move("catalog/types/auth.otp.yaml", name);

        assertThat(check()).startsWith("Warning: " + name + " is not read").containsOnlyOnce("Warning");
    }

    private String digest() {
        ConfigFiles files = TestHome.in(home).files();
        CatalogReader.read(files);
        return files.digest();
    }

    @Test
    void theDigestChangesOnlyWithAFileThatIsRead() {
        String before = digest();

        TestHome.in(home).with("catalog/notes.txt", "Ask sales");
        assertThat(digest()).isEqualTo(before);
        TestHome.in(home).with("catalog/types/order.update.html", "<p>Sent</p>");
        assertThat(digest()).isNotEqualTo(before);
    }

    @Test
    void twoSpellingsOfOneLocaleAreAFault() {
        TestHome.in(home).with("catalog/types/t.yaml", """
                class: normal
                channels: [sms]
                templates: {1: {sms: {body: Hi}, locales: {de: {sms: {body: Hallo}}, German: {sms: {body: Tag}}}}}
                """);

        assertThat(check()).contains("locales.German: is a second name for de");
    }
}
