package dev.barid.faults;

import dev.barid.bench.measure.ArrivalRecorder;
import dev.barid.bench.mock.MockProvider;
import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Api;
import dev.barid.testing.Cable;
import dev.barid.testing.Citus;
import dev.barid.testing.DatabaseClock;
import dev.barid.testing.Receiver;
import dev.barid.testing.ShardedDatabase;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;

/** Three hubs on one PostgreSQL and a pair of brokers, each a process of its own, and the world outside them. */
final class HubCluster implements AutoCloseable {

    /** Nothing listens there: it is what receipts are signed over, whichever node they are posted to. */
    static final String PUBLIC_URL = "http://127.0.0.1:1";

    static final String API_KEY = "shop-key";
    static final Duration CALL_TIMEOUT = Duration.ofSeconds(2);

    final TestSimulator simulator = TestSimulator.start(0, 0);
    final MessageSimulator twilio = simulator.twilio();
    final Receiver receiver = new Receiver();
    final List<HubNode> nodes = new ArrayList<>();
    final BrokerPair brokers;
    final Cable toDatabase;
    final JdbcClient jdbc;
    final DatabaseClock databaseClock;
    final ArrivalRecorder arrivals = new ArrivalRecorder();
    final ClusterDatabase postgres;

    private final MockProvider mock = new MockProvider(arrivals);

    HubCluster(Path folder) throws IOException {
        this.brokers = new BrokerPair(folder.resolve("artemis"));
        this.postgres = Citus.given().isPresent()
                ? ClusterDatabase.Sharded.on(Citus.orSkip())
                : ClusterDatabase.Embedded.in(folder.resolve("database"));
        DatabaseLogin login = postgres.login();
        this.toDatabase =
                new Cable(URI.create(login.url().substring("jdbc:".length())).getPort());
        this.jdbc = JdbcClient.create(database());
        this.databaseClock = DatabaseClock.install(jdbc);
        String key = Base64.getEncoder().encodeToString(Secret.randomBytes(32));
        for (int index = 0; index < 3; index++) {
            var node = new HubNode(new Home(folder.resolve("node-" + index)));
            FileSystemUtils.copyRecursively(
                    new ClassPathResource("cluster-home").getFile().toPath(), node.home.root());
            node.variables.putAll(Map.of(
                    "SPRING_DATASOURCE_URL",
                    login.url().replaceFirst(":\\d+/", ":" + toDatabase.port() + "/"),
                    "SPRING_DATASOURCE_USERNAME",
                    login.username(),
                    "SPRING_DATASOURCE_PASSWORD",
                    login.password().value(),
                    "SPRING_ARTEMIS_BROKER_URL",
                    brokers.url(),
                    "SPRING_ARTEMIS_USER",
                    BrokerPair.USER,
                    "SPRING_ARTEMIS_PASSWORD",
                    BrokerPair.PASSWORD,
                    "BARID_ENCRYPTION_KEY",
                    key,
                    "BARID_PUBLICURL",
                    PUBLIC_URL,
                    "SIMULATOR_URL",
                    simulator.url().toString(),
                    "RECEIVER_URL",
                    receiver.url()));
            node.variables.put("MOCK_URL", mock.url().toString());
            nodes.add(node);
        }
        twilio.setFaults(TestLoad.HEALTHY);
        mock.setFaults(TestLoad.HEALTHY.withLatency(Duration.ZERO));
    }

    /** All at once, so that they race through the migrations. */
    void start() throws IOException {
        brokers.start();
        restartNodes();
    }

    void restartNodes() throws IOException {
        for (HubNode node : nodes) {
            node.launch();
        }
        nodes.forEach(HubNode::awaitReady);
    }

    /** Not through the cable. */
    javax.sql.DataSource database() {
        DatabaseLogin login = postgres.login();
        return new org.springframework.jdbc.datasource.DriverManagerDataSource(
                login.url(), login.username(), login.password().value());
    }

    Api shop() {
        return Api.tenant(nodes.get(0).url(), API_KEY);
    }

    ShardedDatabase shards() {
        return ((ClusterDatabase.Sharded) postgres).shards();
    }

    void setLimits(HubNode node, String limits) throws IOException {
        Path file = node.home.providers().resolve("twilio.yaml");
        Files.writeString(file, Files.readString(file).replaceFirst("limits: .*", "limits: " + limits));
        node.admin().given("POST", "/admin/v1/reload", "");
    }

    void saveLogsIn(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (HubNode node : nodes) {
            Files.writeString(folder.resolve(node.home.root().getFileName() + ".log"), node.output());
        }
    }

    @Override
    public void close() throws IOException {
        saveLogsIn(Path.of("target/faults"));
        for (HubNode node : nodes) {
            node.close();
        }
        brokers.close();
        toDatabase.close();
        postgres.close();
        mock.close();
        simulator.close();
        receiver.close();
    }
}
