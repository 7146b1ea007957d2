package dev.barid.bench.rig;

import static java.util.Objects.requireNonNull;

import dev.barid.api.auth.Operator;
import dev.barid.cli.client.HubClient;
import dev.barid.infra.Home;
import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.infra.StartupException;
import dev.barid.infra.db.DatabaseLogin;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.hc.core5.util.Timeout;

/** The hub under test. It runs as a separate process, so that its heap and processor time can be measured alone. */
public final class HubProcess implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    /** A saturated hub may be slow to answer, and a timeout would end the whole run. */
    private static final Timeout GET_TIMEOUT = Timeout.ofMinutes(5);

    private final Map<String, String> ports = Loopback.portVariables(usual -> Loopback.freePort());
    private final Home home;
    private final Path log;
    private final Process process;
    private final Instant started = Instant.now();
    private Duration timeToReady = TIMEOUT;

    /** @param options for its JVM, which override the defaults */
    HubProcess(Home home, DatabaseLogin database, Secret encryptionKey, List<String> options, Path log)
            throws IOException {
        this.home = home;
        this.log = log;
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                // The launcher's options for `barid serve`.
                "-Dsun.misc.unsafe.memory.access=allow",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:MaxInlineLevel=5",
                "-XX:FreqInlineSize=70",
                "-XX:InlineSmallCode=600"));
        command.addAll(options);
        // Under the launcher the class path is barid.jar alone. The tests' Comparison sets the property.
        String classPath = System.getProperty("barid.jar", System.getProperty("java.class.path"));
        command.addAll(
                classPath.contains(File.pathSeparator)
                        ? List.of("-cp", classPath, "dev.barid.cli.Barid")
                        : List.of("-jar", classPath));
        command.addAll(List.of("serve", "--home", home.root().toString()));
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        Map<String, String> variables = builder.environment();
        // A real hub's environment variables would point this hub at real servers.
        variables.keySet().retainAll(Set.of("PATH", "LANG"));
        variables.put("BARID_ENCRYPTION_KEY", encryptionKey.value());
        variables.put("SPRING_DATASOURCE_URL", database.url());
        variables.put("SPRING_DATASOURCE_USERNAME", requireNonNull(database.username()));
        variables.put("SPRING_DATASOURCE_PASSWORD", database.password().value());
        variables.putAll(ports);
        this.process = builder.start();
    }

    void awaitReady() throws IOException, InterruptedException {
        Instant giveUpAt = started.plus(TIMEOUT);
        while (!Files.readString(log).contains("Barid is ready")) {
            if (!process.isAlive() || Instant.now().isAfter(giveUpAt)) {
                throw new StartupException("The hub did not start. Its log is " + log + ".");
            }
            Thread.sleep(100);
        }
        timeToReady = Duration.between(started, Instant.now());
    }

    public Duration timeToReady() {
        return timeToReady;
    }

    int brokerPort() {
        return Integer.parseInt(ports.get("BARID_BROKER_PORT"));
    }

    HubClient tenant(Secret key) {
        return HubClient.tenant(urlAt("SERVER_PORT"), key).withGetTimeout(GET_TIMEOUT);
    }

    HubClient operator() {
        Operator operator = Operator.generatedIn(home);
        return HubClient.operator(urlAt("MANAGEMENT_SERVER_PORT"), operator.user(), operator.password())
                .withGetTimeout(GET_TIMEOUT);
    }

    private URI urlAt(String portVariable) {
        return URI.create("http://" + Loopback.HOST + ":" + ports.get(portVariable));
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit()
                .completeOnTimeout(process, TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .join()
                .destroyForcibly();
    }
}
