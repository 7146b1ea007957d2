package dev.barid;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Loopback;
import dev.barid.testing.Api;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.Manual;
import dev.barid.testing.Ports;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the first commands of the README and the tutorial in a shell, with a new home folder and on ports of its own. */
class ReadmeIT {
    private final Map<String, String> variables = Loopback.portVariables(usual -> Ports.reserve());
    private final int simulatorPort = Ports.reserve();
    private final int smtpPort = Ports.reserve();

    @Test
    void aNewcomerUnpacksThePackageAndSendsALoginCodeBothWays(@TempDir Path user) throws IOException {
        List<String> examples = Manual.examplesIn(Path.of("README.md"));
        String start = Manual.script("tutorial.md", "Start a hub");
        // The build has run the last two of these, and DemoIT runs the first one's demo.
        assertThat(Stream.concat(examples.stream(), Stream.of(start))
                        .flatMap(String::lines)
                        .filter(line -> line.startsWith("./mvnw"))
                        .map(line -> line.replaceAll(" +#.*", "")))
                .containsExactly("./mvnw spring-boot:run", "./mvnw verify", "./mvnw package -DskipTests");
        assertThat(examples).hasSize(1);
        String simulator = "http://127.0.0.1:" + simulatorPort;
        variables.putAll(Map.of(
                "HOME",
                user.toString(),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAVA_OPTS",
                "-XX:TieredStopAtLevel=1",
                "TWILIO_BASE_URL",
                simulator,
                "TRACK17_BASE_URL",
                simulator + "/track/v2.4",
                "SMTP_PORT",
                Integer.toString(smtpPort)));

        try (var first = terminal(start).await("The simulator is ready").await("Barid is ready");
                var second = terminal(Manual.script("tutorial.md", "Set up a shell", "Send a login code"))) {
            assertThat(second.exitCode()).as(second::output).isZero();
            assertThat(second.output()).contains("\"notification_id\"");
            eventually(() -> assertThat(new Api(URI.create(simulator), "")
                            .unchecked("GET", "/simulator/twilio/calls", "")
                            .text())
                    .contains("493021", "771204"));
            assertThat(first.output()).contains("is sound").doesNotContain("WARN", "ERROR", "Exception");
        }
    }

    private BaridProcess terminal(String example) throws IOException {
        return BaridProcess.inShell(
                variables,
                example.replaceAll("(?m)^\\./mvnw.*", "")
                        .replace(":8080", ":" + variables.get("SERVER_PORT"))
                        .replace(":8090", ":" + simulatorPort)
                        .replace(
                                "barid simulate",
                                "barid simulate --port %d --smtp-port %d --apns-port 0"
                                        .formatted(simulatorPort, smtpPort)));
    }
}
