package dev.barid.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.barid.infra.Json;
import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.HttpCall;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** A fake server does what a real hub cannot be made to do: be down, not be a hub, or give any reply. */
class ConnectingTest {
    private final List<String> requests = new CopyOnWriteArrayList<>();

    @TempDir
    Path home;

    private HttpServer server;
    private String url;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.start();
        url = "http://" + Loopback.HOST + ":" + server.getAddress().getPort();
        TestHome.in(home)
                .with("application.yaml", "")
                .with("catalog/tenants.yaml", "")
                .with("data/hub.urls", url + "\n" + url + "\n")
                .with("secrets/admin-password", "generated\n")
                .with("secrets/shop-api-key", "starter\n");
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    /** With the status 0, it hangs up. */
    private void answer(int status, String body) {
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            if (status > 0) {
                exchange.sendResponseHeaders(status, 0);
                exchange.getResponseBody().write(body.getBytes(UTF_8));
            }
            exchange.close();
        });
    }

    private RemoteCommandResult reload(String... more) {
        return RemoteCommandResult.of(
                new ReloadCommand(),
                RemoteCommandResult.pipe(Map.of(), ""),
                Stream.concat(Stream.of("--home", home.toString()), Stream.of(more))
                        .toArray(String[]::new));
    }

    @Test
    void aHomeGivesTheUrlAndTheGeneratedPassword() {
        answer(200, "{\"changes\": [\"type a was added\"], \"warnings\": [\"No account sends sms\"]}");

        assertThat(reload())
                .isEqualTo(new RemoteCommandResult(
                        0, "Reloaded, with 1 change:\n  type a was added\nWarning: No account sends sms\n", ""));
        assertThat(requests)
                .containsExactly("POST /admin/v1/reload " + HttpCall.basic("admin", new Secret("generated")));
    }

    @Test
    void aRefusedReloadNamesEachFileAndKey() {
        answer(
                422,
                "{\"detail\": \"x\", \"errors\": [{\"field\": \"catalog/types/a.yaml: class\", \"reason\": \"is required\"}]}");

        assertThat(reload())
                .isEqualTo(new RemoteCommandResult(
                        1, "", "The hub refused, and changed nothing:\n  catalog/types/a.yaml: class: is required\n"));
        assertThat(reload("--json").json().at("/errors/0/reason").asString()).isEqualTo("is required");
    }

    @Test
    void noTextCanSteerTheTerminalAndJsonKeepsItAsItWas() {
        String text = "é\033[2J\r\n" + Character.toString(0x9b) + Character.toString(0x202e);
        answer(200, Json.text(Map.of("changes", List.of(text))));

        assertThat(reload().out()).endsWith("  é\\u001b[2J\\u000d\\u000a\\u009b\\u202e\n");
        assertThat(reload("--json").out()).matches("[ -~]+\n");
        assertThat(reload("--json").json().at("/changes/0").asString()).isEqualTo(text);
    }

    @Test
    void aHubThatIsDownIsOneSentence() throws IOException {
        server.stop(0);
        assertThat(reload()).isEqualTo(new RemoteCommandResult(3, "", "No hub is listening at " + url + ".\n"));

        Files.delete(home.resolve("data/hub.urls"));
        assertThat(reload()).isEqualTo(new RemoteCommandResult(3, "", "No hub is running in " + home + ".\n"));
    }

    @Test
    void anotherServersPageIsNotTakenForSuccess() {
        answer(200, "<html>");

        assertThat(reload())
                .isEqualTo(
                        new RemoteCommandResult(3, "", "What answered at " + url + " with status 200 is not a hub.\n"));
    }

    @Test
    void aSendWithNoAnswerIsNotRepeatedAndSaysHowToRepeatIt() {
        answer(0, "");

        RemoteCommandResult result = RemoteCommandResult.of(
                new SendCommand(),
                RemoteCommandResult.pipe(Map.of(), ""),
                "a",
                "--user",
                "u1",
                "--home",
                home.toString());

        assertThat(result.code()).isEqualTo(3);
        assertThat(result.err()).contains("may or may not have acted", "--request-id cli-");
        assertThat(requests).containsExactly("POST /v1/notifications Bearer starter");
    }

    @ParameterizedTest
    @ValueSource(ints = {307, 429, 503})
    void anAnswerThatInvitesASecondRequestGetsNone(int status) {
        server.createContext("/", exchange -> {
            requests.add(exchange.getRequestURI().toString());
            exchange.getResponseHeaders().add("Location", url + "/elsewhere");
            exchange.getResponseHeaders().add("Retry-After", "1");
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });

        assertThat(reload().code()).isEqualTo(3);
        assertThat(requests).containsExactly("/admin/v1/reload");
    }

    @Test
    void theHelpSaysWhatALimitDoes() {
        assertThat(new CommandLine(new DeadLettersCommand()).getUsageMessage(CommandLine.Help.Ansi.OFF))
                .containsPattern("--limit=N +Lists at most so many");
    }

    @Test
    void aMissingSecretOrAWrongUrlIsAMistakeOfUsage() {
        assertThat(reload("--operator", "ana"))
                .isEqualTo(new RemoteCommandResult(
                        2, "", "Give the password of ana in BARID_PASSWORD, or by --password-file.\n"));
        assertThat(reload("--management-url", url.replace("//", "//ana:hunter2@")))
                .satisfies(result -> {
                    assertThat(result.code()).isEqualTo(2);
                    assertThat(result.err()).doesNotContain("hunter2");
                });
    }
}
