package dev.barid;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.testing.BaridProcess;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The jar, fed by old {@code javax.jms} clients in processes of their own. */
class JmsProducersIT {
    private static final String CODE = "QZ493021QZ";

    private record Client(String folder, String factory) {}

    private static final List<Client> CLIENTS = List.of(
            new Client("artemis", "org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory"),
            new Client("openwire", "org.apache.activemq.ActiveMQConnectionFactory"));

    private final TestHub files = new TestHub();
    private final Map<String, String> variables = new HashMap<>(TestHub.variablesFor(files.simulator));
    private final List<BaridProcess> started = new ArrayList<>();
    private final List<String> phones = new ArrayList<>();

    @AfterEach
    void stopAll() throws IOException {
        for (BaridProcess process : started) {
            process.close();
        }
        // A test that failed after a kill has left its database running.
        EmbeddedPostgres.start(files.home).close();
        files.close();
    }

    private BaridProcess serve(String intakeLimit) throws IOException {
        variables.put("LEGACY_INTAKE", intakeLimit);
        started.add(
                new BaridProcess(variables, "serve", "--home", files.home.root().toString()));
        return started.get(started.size() - 1).await("Barid is ready");
    }

    /** To a number of its own, and with no request id. */
    private String request(String type) {
        phones.add("+4474001%05d".formatted(phones.size()));
        return JmsProducer.json(type, null)
                .replace(TestHub.CODE, CODE)
                .replace(JmsProducer.PHONE, phones.get(phones.size() - 1));
    }

    private List<String> run(Client client, String replyQueue, int replies, String... requests) throws IOException {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                "target/legacy-clients/" + client.folder() + "/*",
                "src/test/resources/legacy/LegacyProducer.java",
                client.factory(),
                "tcp://127.0.0.1:" + variables.get("BARID_BROKER_PORT"),
                "legacy",
                "legacy-key",
                replyQueue,
                Integer.toString(replies)));
        command.addAll(List.of(requests));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
        return output.lines().toList();
    }

    private static List<String> after(String prefix, List<String> lines) {
        return lines.stream()
                .filter(line -> line.startsWith(prefix))
                .map(line -> line.substring(prefix.length()))
                .toList();
    }

    @Test
    void whatOldClientsQueuedOutlivesAKillAndIsSentOnceAndLoggedNever() throws IOException {
        Files.writeString(
                files.home.catalog().resolve("tenants.yaml"),
                "legacy: {api_keys: [legacy-key], time_zone: UTC,"
                        + " intake: {transactional: '${LEGACY_INTAKE}', bulk: '${LEGACY_INTAKE}'}}\n",
                StandardOpenOption.APPEND);
        Path account = files.home.providers().resolve("twilio.yaml");
        Files.writeString(account, Files.readString(account).replaceFirst("serves: .*", ""));
        variables.putAll(Map.of("LOGGING_LEVEL_ROOT", "debug", "LOGGING_LEVEL_DEV_BARID", "trace"));
        BaridProcess first = serve("2/h");
        for (Client client : CLIENTS) {
            List<String> lines = run(client, "temporary", 2, "{\"code\": " + CODE, request("plain"));
            List<String> ids = after("sent ", lines);
            assertThat(after("reply ", lines)).containsExactly(ids.get(0) + " 400", ids.get(1) + " 202");
        }
        eventually(() -> assertThat(files.simulator.twilio().calls()).hasSize(2));
        // The limits are spent by now or soon, so both the intake queue and the bulk queue hold some of these.
        var queued = new ArrayList<String>();
        for (Client client : CLIENTS) {
            String[] requests = Stream.of("news", "news", "news", "news", "plain", "plain")
                    .map(this::request)
                    .toArray(String[]::new);
            queued.addAll(after("sent ", run(client, "barid.reply.legacy.app", 0, requests)));
        }
        eventually(() -> assertThat(files.simulator.twilio().calls()).hasSize(4));

        first.kill();
        BaridProcess second = serve("100/s");

        assertThat(after("reply ", run(CLIENTS.get(1), "barid.reply.legacy.app", queued.size())))
                .containsExactlyInAnyOrderElementsOf(
                        queued.stream().map(id -> id + " 202").toList());
        eventually(() -> assertThat(files.simulator.twilio().calls())
                .extracting(MessageCall::to)
                .containsExactlyInAnyOrderElementsOf(phones));
        second.stop();
        assertThat(first.output() + second.output())
                .contains("DEBUG")
                .doesNotContain(CODE, "legacy-key", "4474001", " ERROR ");
    }
}
