package dev.barid.faults;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.springframework.util.FileSystemUtils;

/** Two processes of the stock Artemis distribution, set up with nothing but the files in {@code artemis-config/}. */
final class BrokerPair implements AutoCloseable {

    static final String USER = "barid";
    static final String PASSWORD = "broker-password";

    private record Broker(Path instance, int port) {}

    private final Path shared;
    private final List<Broker> brokers = new ArrayList<>();
    private final Map<Broker, Process> running = new HashMap<>();

    BrokerPair(Path folder) throws IOException {
        this.shared = folder.resolve("shared");
        for (String name : List.of("primary", "backup")) {
            Path instance = folder.resolve(name);
            create(instance);
            Files.copy(
                    Path.of("artemis-config/outside-broker.xml"),
                    instance.resolve("etc/broker.xml"),
                    StandardCopyOption.REPLACE_EXISTING);
            Files.copy(Path.of("artemis-config", name + ".properties"), instance.resolve("etc/broker.properties"));
            Files.writeString(
                    instance.resolve("etc/artemis-users.properties"),
                    "\nshop = " + PASSWORD,
                    StandardOpenOption.APPEND);
            Files.writeString(
                    instance.resolve("etc/artemis-roles.properties"),
                    "\ntenant-shop = shop\nproducer = shop",
                    StandardOpenOption.APPEND);
            brokers.add(new Broker(instance, Ports.reserve()));
        }
    }

    private static void create(Path instance) throws IOException {
        Path distribution;
        try (Stream<Path> unpacked = Files.list(Path.of("target/artemis"))) {
            distribution = unpacked.findFirst().orElseThrow();
        }
        var builder = new ProcessBuilder(
                        "sh",
                        distribution.resolve("bin/artemis").toString(),
                        "create",
                        instance.toString(),
                        "--user=" + USER,
                        "--password=" + PASSWORD,
                        "--role=hub",
                        "--require-login",
                        "--no-autotune",
                        "--no-web",
                        "--nio",
                        "--silent")
                .redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();
    }

    String url() {
        return brokers.stream()
                .map(broker -> "tcp://127.0.0.1:" + broker.port())
                .collect(joining(",", "(", ")"));
    }

    /** Starts whichever is not running, and waits until one serves. */
    synchronized void start() throws IOException {
        start("");
    }

    /** With the limit on its disk below what is in use, so that it holds every producer back. */
    synchronized void startOutOfDisk() throws IOException {
        start(" -Dbrokerconfig.maxDiskUsage=0");
    }

    private void start(String options) throws IOException {
        for (Broker broker : brokers) {
            if (!running.containsKey(broker)) {
                var builder = new ProcessBuilder(
                                "sh", broker.instance().resolve("bin/artemis").toString(), "run")
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(
                                broker.instance().resolve("output.log").toFile()));
                builder.environment()
                        .putAll(Map.of(
                                "JAVA_HOME", System.getProperty("java.home"),
                                "JAVA_ARGS", "-Xmx256m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC" + options,
                                "ARTEMIS_SHARED", shared.toString(),
                                "ARTEMIS_PORT", Integer.toString(broker.port())));
                running.put(broker, builder.start());
            }
        }
        awaitServing();
    }

    /** As a producer of the tenant {@code shop}. */
    void send(String request) {
        try (var factory = new ActiveMQConnectionFactory(url());
                jakarta.jms.JMSContext context = factory.createContext("shop", PASSWORD)) {
            context.createProducer().send(context.createQueue("barid.in.shop.notifications"), request);
        }
    }

    private Broker awaitServing() {
        var serving = new AtomicReference<Broker>();
        eventually(() -> serving.set(assertThat(brokers)
                .filteredOn(broker -> Ports.answers(broker.port()))
                .singleElement()
                .actual()));
        return serving.get();
    }

    /** Kills the one that serves, and waits until the other does. */
    synchronized void failOver() {
        Broker serving = awaitServing();
        kill(serving);
        assertThat(awaitServing()).isNotEqualTo(serving);
    }

    synchronized void killBoth() {
        List.copyOf(running.keySet()).forEach(this::kill);
    }

    void wipe() throws IOException {
        FileSystemUtils.deleteRecursively(shared);
    }

    private void kill(Broker broker) {
        running.remove(broker).destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        killBoth();
    }
}
