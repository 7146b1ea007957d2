package dev.barid.app.reload;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.ingress.file.drop.DropScanner;
import dev.barid.ingress.file.drop.DroppedFile;
import dev.barid.testing.Api;
import dev.barid.testing.OutsideBroker;
import dev.barid.testing.Ports;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Two nodes on one database and broker, each with a home of its own. The tenant "unserved" starts with no account. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("own-hub")
class ClusterReloadTest {
    private static final String ACCOUNT = """
            kind: twilio
            base_url: "${SIMULATOR_URL}"
            account_sid: AC00000000000000000000000000000000
            auth_token: simulator-token
            from: "+15005550006"
            serves: {tenants: [unserved]}
            """;
    private static final String TYPE =
            "{class: normal, channels: [sms], params: {code: {}}, templates: {1: {sms: {body: New}}}}";

    private final TestHub first = new TestHub();
    private final TestHub second = new TestHub();
    private EmbeddedPostgres postgres;
    private OutsideBroker broker;
    private Path original;

    @BeforeAll
    void start(@TempDir Path folder) throws Exception {
        int brokerPort = Ports.reserve();
        String key = Base64.getEncoder().encodeToString(Secret.randomBytes(FieldEncryptor.KEY_BYTES));
        postgres = EmbeddedPostgres.start(new Home(folder));
        broker = new OutsideBroker(folder.resolve("artemis"), brokerPort);
        original = Files.createDirectory(folder.resolve("original"));
        copyFiles(first.home.root(), original);
        copyFiles(original, second.home.root());
        Stream.of(first, second)
                .forEach(node -> node.set(
                                "SPRING_DATASOURCE_URL", postgres.login().url())
                        .set("SPRING_DATASOURCE_USERNAME", postgres.login().username())
                        .set(
                                "SPRING_DATASOURCE_PASSWORD",
                                postgres.login().password().value())
                        .set("SPRING_ARTEMIS_BROKER_URL", "tcp://127.0.0.1:" + brokerPort)
                        .set("SPRING_ARTEMIS_USER", "barid")
                        .set("SPRING_ARTEMIS_PASSWORD", OutsideBroker.PASSWORD)
                        .set("BARID_ENCRYPTION_KEY", key)
                        .set("BARID_DROP_SETTLE", "100ms")
                        .set("SIMULATOR_URL", first.simulator.url().toString())
                        .start());
    }

    @AfterEach
    void returnToTheFirstFiles() throws IOException {
        copyFiles(original, first.home.root());
        copyFiles(original, second.home.root());
        assertThat(reloadFirst()).isEmpty();
    }

    @AfterAll
    void stop() throws Exception {
        second.close();
        first.close();
        broker.close();
        postgres.close();
    }

    @Test
    void oneReloadReachesEveryNode() {
        Stream.of(first, second).forEach(ClusterReloadTest::addAccountAndType);

        assertThat(reloadFirst()).isEmpty();

        assertThat(second.admin().get("/admin/v1/providers").text()).contains("\"added\"");
        second.as("unserved").sendCode("novel", "+447400123456").await("DELIVERED");
    }

    @Test
    void aNodeWithoutTheNewFilesEndsNoWorkIsNamedAndCatchesUpByItself() {
        addAccountAndType(first);

        assertThat(reloadFirst())
                .singleElement()
                .asString()
                .contains(":" + second.url().getPort());
        eventually(() -> assertThat(first.alerts())
                .anyMatch(alert ->
                        alert.matches("stale_configuration .+:" + second.url().getPort())));
        List<Sent> codes = IntStream.range(0, 40)
                .mapToObj(n ->
                        (n % 2 == 0 ? first : second).as("unserved").sendCode("plain", "+4474001000%02d".formatted(n)))
                .toList();
        codes.forEach(code -> code.await("DELIVERED"));
        assertThat(sendNovelAt(second).status()).isEqualTo(503);
        assertThat(new Api(second.url(), "").post("/webhooks/added", "{}").status())
                .isEqualTo(503);

        addAccountAndType(second);
        eventually(() -> assertThat(sendNovelAt(second).status()).isEqualTo(202));
    }

    @Test
    void aStaleNodeSuppressesNothingByATenantsEarlierSettings() throws IOException {
        Path tenants = first.home.catalog().resolve("tenants.yaml");
        Files.writeString(tenants, Files.readString(tenants).replace("sms_countries: [GB]", "sms_countries: [GB, IE]"));
        assertThat(reloadFirst()).hasSize(1);

        List<Sent> codes = IntStream.range(0, 20)
                .mapToObj(n -> second.as("other").sendCode("plain", "+3538512345%02d".formatted(n)))
                .toList();

        eventually(() -> {
            // Ends the wait of what the stale node has put off.
            first.clock.advance(Duration.ofSeconds(1));
            assertThat(codes).flatExtracting(Sent::states).hasSize(20).containsOnly("DELIVERED");
        });
    }

    @Test
    void aStaleNodeLeavesADroppedFileUntilItKnowsItsType() {
        addAccountAndType(first);
        assertThat(reloadFirst()).hasSize(1);
        Path folder = second.home.root().resolve("drop/unserved/notifications/novel");
        new TestHome(second.home).with("drop/unserved/notifications/novel/new.csv", "phone,code\n+447400123456,1\n");
        second.clock.advance(Duration.ofSeconds(1));

        assertThat(second.bean(DropScanner.class).settledFiles(DroppedFile.Kind.NOTIFICATIONS))
                .isEmpty();
        second.clock.advance(Duration.ofSeconds(1));
        assertThat(second.bean(DropScanner.class).settledFiles(DroppedFile.Kind.NOTIFICATIONS))
                .isEmpty();

        addAccountAndType(second);
        eventually(() -> {
            second.clock.advance(Duration.ofSeconds(1));
            assertThat(folder.resolve("done/new.csv.result.json")).exists();
        });
    }

    @Test
    void aRestartWithTheEarlierFilesDoesNotUndoAReload() {
        addAccountAndType(first);
        assertThat(reloadFirst()).hasSize(1);

        second.stop();
        second.start();

        assertThat(sendNovelAt(second).status()).isEqualTo(503);
        first.as("unserved").sendCode("novel", "+447400123456").await("DELIVERED");
    }

    @Test
    void anEditThatNobodyHasReloadedIsNotApplied() {
        addAccountAndType(second);

        assertThat(reloadFirst()).hasSize(1);

        assertThat(second.admin().get("/admin/v1/providers").text()).doesNotContain("\"added\"");
    }

    /** Returns the reload's warnings. */
    private List<String> reloadFirst() {
        Api.Answer answer = first.admin().post("/admin/v1/reload", "");
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return answer.json()
                .path("warnings")
                .valueStream()
                .map(warning -> warning.asString())
                .toList();
    }

    private static Api.Answer sendNovelAt(TestHub node) {
        return node.as("unserved")
                .post(
                        "/v1/notifications",
                        "{'notification_type': 'novel', 'template_params': {'code': '1'}, 'recipients': [{'phone': '+447400123456'}]}");
    }

    private static void addAccountAndType(TestHub node) {
        new TestHome(node.home).with("providers/added.yaml", ACCOUNT).with("catalog/types/novel.yaml", TYPE);
    }

    private static void copyFiles(Path from, Path to) throws IOException {
        for (String folder : List.of("catalog", "providers")) {
            FileSystemUtils.deleteRecursively(to.resolve(folder));
            FileSystemUtils.copyRecursively(from.resolve(folder), to.resolve(folder));
        }
    }
}
