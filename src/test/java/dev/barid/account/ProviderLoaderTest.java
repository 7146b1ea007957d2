package dev.barid.account;

import static dev.barid.account.PluginJar.ACME;
import static dev.barid.account.PluginJar.acmeSource;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.input.ConfigFiles;
import dev.barid.provider.contract.ScriptedHttpServer;
import dev.barid.provider.spi.Provider;
import dev.barid.testing.Api;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The plug-in is the example in the manual. */
class ProviderLoaderTest {
    private static final String ACCOUNT = "kind: acme\napi_key: k1\nfrom: Shop\n";

    @TempDir
    Path folder;

    private PluginJar plugin(String source) throws IOException {
        return PluginJar.compile(folder, Provider.class, ACME, source);
    }

    private List<String> faults() {
        ConfigFiles files = TestHome.in(folder).files();
        Accounts.read(files, Set.of());
        return files.faults();
    }

    private static List<String> reload(TestHub hub) {
        Api.Answer answer = hub.admin().post("/admin/v1/reload", "");
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer.json()
                .path("changes")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    @Test
    @Tag("own-hub")
    void aHubSendsThroughAJarAndAReloadTakesItsNextVersion() throws IOException {
        try (var acme = new ScriptedHttpServer();
                var hub = new TestHub()) {
            Path plugins = hub.home.root().resolve("plugins");
            plugin(acmeSource()).writeTo(plugins.resolve("acme-1.jar"));
            new TestHome(hub.home).with("providers/acme.yaml", ACCOUNT + "priority: 0\nbase_url: " + acme.url());
            hub.start();

            acme.answers(200, "{'id': 'm1'}");
            hub.as("shop").sendCode("plain", "+447400123456").await("PROVIDER_ACCEPTED");
            assertThat(reload(hub)).isEmpty();

            Files.delete(plugins.resolve("acme-1.jar"));
            plugin(acmeSource().replace("/sms", "/v2/sms")).writeTo(plugins.resolve("acme-2.jar"));
            assertThat(reload(hub)).containsExactly("Account acme changed");
            acme.answers(200, "{'id': 'm2'}");
            hub.as("shop").sendCode("plain", "+447400123456").await("PROVIDER_ACCEPTED");

            assertThat(acme.seen()).extracting(call -> call.target().getPath()).containsExactly("/sms", "/v2/sms");
            assertThat(acme.seen()).allSatisfy(call -> {
                assertThat(call.headers().getFirst("Authorization")).isEqualTo("Bearer k1");
                assertThat(call.json().path("text").asString()).isEqualTo("Code " + TestHub.CODE);
            });
        }
    }

    @Test
    void aPlugInsKeysAreCheckedAndItsClassesMayComeFromAnotherJar() throws IOException {
        PluginJar plugin = plugin(acmeSource());
        Path library = Files.createDirectories(folder.resolve("library"));
        Files.move(plugin.classes().resolve("com"), library.resolve("com"));
        plugin.writeTo(folder.resolve("plugins/acme.jar"));
        new PluginJar(library).writeTo(folder.resolve("plugins/library.jar"));
        TestHome.in(folder)
                .with("providers/acme.yaml", "{kind: acme, from: Shop}")
                .with("plugins/notes.txt", "Ours");

        assertThat(faults()).containsExactly("providers/acme.yaml: api_key: is required");
    }

    @Test
    void aDamagedJarIsNamed() {
        TestHome.in(folder).with("plugins/acme.jar", "half a download");

        assertThat(faults()).containsExactly("plugins/acme.jar: is not a jar, or is damaged");
    }

    @Test
    void aKindThatIsTakenNamesWhoHasIt() throws IOException {
        PluginJar acme = plugin(acmeSource());
        acme.writeTo(folder.resolve("plugins/acme-1.jar"));
        acme.writeTo(folder.resolve("plugins/acme-2.jar"));
        String twilio = acmeSource().replace("\"acme\"", "\"twilio\"").replace("example.acme", "example.other");
        PluginJar.compile(folder, Provider.class, "com.example.other.AcmeProvider", twilio)
                .writeTo(folder.resolve("plugins/other.jar"));

        assertThat(faults())
                .containsExactly(
                        "plugins/acme-2.jar: has the kind acme, which plugins/acme-1.jar already has",
                        "plugins/other.jar: has the kind twilio, which Barid already has");
    }

    @Test
    void aProviderThatIsDeclaredAndMissingIsNamed() throws IOException {
        PluginJar plugin = plugin(acmeSource());
        Files.delete(plugin.classes().resolve("com/example/acme/AcmeProvider.class"));
        plugin.writeTo(folder.resolve("plugins/acme.jar"));

        assertThat(faults())
                .singleElement()
                .asString()
                .startsWith("plugins/acme.jar: declares a provider that cannot be loaded")
                .contains(ACME + " not found");
    }

    @Test
    void aClassForANewerJavaIsNamed() throws IOException {
        PluginJar plugin = plugin(acmeSource());
        Path file = plugin.classes().resolve("com/example/acme/AcmeProvider.class");
        byte[] bytes = Files.readAllBytes(file);
        bytes[7] = 127; // The class file's major version.
        Files.write(file, bytes);
        plugin.writeTo(folder.resolve("plugins/acme.jar"));

        assertThat(faults())
                .singleElement()
                .asString()
                .startsWith("plugins/acme.jar: ")
                .contains("a newer Java");
    }

    @Test
    void aLibraryThatIsMissedWhileAnAccountIsReadIsNamed() throws IOException {
        PluginJar plugin =
                plugin(acmeSource().replace("URI baseUrl =", "new Library(); URI baseUrl =") + "class Library {}");
        Files.delete(plugin.classes().resolve("com/example/acme/Library.class"));
        plugin.writeTo(folder.resolve("plugins/acme.jar"));
        TestHome.in(folder).with("providers/acme.yaml", ACCOUNT);

        assertThat(faults())
                .singleElement()
                .asString()
                .startsWith("providers/acme.yaml: kind: names a plug-in that needs a library")
                .endsWith("com/example/acme/Library");
    }

    @Test
    void aPlugInThatThrowsWhileItsAccountIsReadIsAFaultThatQuotesNoSecret() throws IOException {
        plugin(acmeSource().replace("return context ->", "Integer.parseInt(apiKey.value()); return context ->"))
                .writeTo(folder.resolve("plugins/acme.jar"));
        TestHome.in(folder).with("providers/acme.yaml", ACCOUNT);

        assertThat(faults())
                .containsExactly(
                        "providers/acme.yaml: kind: names a plug-in that threw java.lang.NumberFormatException");
    }

    @Test
    void aProviderOfNeitherMessagesNorTrackingIsRefused() throws IOException {
        plugin("""
                package com.example.acme;
                public class AcmeProvider implements dev.barid.provider.spi.Provider {
                    public String kind() { return "acme"; }
                }
                """).writeTo(folder.resolve("plugins/acme.jar"));

        assertThat(faults()).singleElement().asString().contains("neither a MessageProvider nor a TrackingProvider");
    }
}
