package dev.barid.cli;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.health.HubPause;
import dev.barid.app.settings.GeneratedKeySource;
import dev.barid.infra.Home;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.embedded.DatabaseAccess;
import dev.barid.queue.WorkHandlers;
import dev.barid.shipment.registration.TrackingAccountPoller;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.Shipped;
import dev.barid.testing.SpareDatabase;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

@Tag("own-hub")
@DisabledIfSystemProperty(named = "citus", matches = ".+", disabledReason = "Only the embedded database is backed up")
class BackupTest extends HubTest {
    @TempDir
    Path folder;

    private Path backupOf(Home home, String name) {
        Path file = folder.resolve(name);
        assertThat(CommandResult.run(home, "backup", file).succeeded()).contains("encryption key is NOT in it");
        return file;
    }

    private String key() {
        return hub.home.secret(GeneratedKeySource.FILE_NAME).value();
    }

    private Home homeWith(String key) {
        return TestHome.in(folder.resolve("home"))
                .with("application.yaml", "server: {port: 8080}")
                .with("secrets/encryption-key", key)
                .home();
    }

    /** Every table's rows and place, and every sequence's value. A restore adds one pause, and migrates anew. */
    private static Map<String, List<String>> contentsOf(Home home) throws IOException {
        try (var access = DatabaseAccess.open(home);
                var connection = new SingleConnectionDataSource(
                        access.login().url(),
                        access.login().username(),
                        access.login().password().value(),
                        true)) {
            JdbcClient jdbc = JdbcClient.create(connection);
            Stream<String> tables = jdbc
                    .sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
                    .query(String.class)
                    .list()
                    .stream()
                    .map(table -> switch (table) {
                        case "hold" -> "SELECT * FROM hold WHERE num_nonnulls(account, tenant, traffic_class) > 0";
                        case "flyway_schema_history" -> "SELECT version, checksum FROM " + table;
                        default -> "TABLE " + table;
                    });
            return Stream.concat(
                            tables,
                            Stream.of(
                                    "SELECT sequencename, last_value FROM pg_sequences",
                                    "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public'",
                                    "SELECT relname, pg_get_expr(relpartbound, oid), reloptions FROM pg_class WHERE relispartition AND relkind = 'r'"))
                    .collect(toMap(
                            query -> query,
                            query -> jdbc.sql("SELECT found::text FROM (" + query + ") found ORDER BY 1")
                                    .query(String.class)
                                    .list()));
        }
    }

    private static void assertSendsNothing(TestHub copy) {
        copy.settle();
        assertThat(copy.bean(WorkHandlers.class).lanes())
                .flatMap(copy::dispatchesOf)
                .isEmpty();
        copy.bean(TrackingAccountPoller.class).poll("17track");
        assertThat(copy.simulator.twilio().calls()).isEmpty();
        assertThat(copy.simulator.track17().calls()).isEmpty();
    }

    @Test
    void aCopyOfARunningHubShowsAndAcceptsWorkAndSendsNothingUntilTheWholeHubIsResumed() throws IOException {
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "'}");
        Sent delivered = shop.sendCode("plain", "'u1'").await("DELIVERED");
        hub.admin().given("POST", "/admin/v1/pause", "{'class': 'transactional'}");
        Sent waiting = shop.sendCode("plain", "'u1'").await("PLANNED");
        Path backup = backupOf(hub.home, "running.zip");

        try (var copy = new TestHub()) {
            copy.clock.advance(Duration.between(copy.clock.instant(), hub.clock.instant()));
            new TestHome(copy.home).with("secrets/encryption-key", key());
            assertThat(CommandResult.run(copy.home, "restore", backup).succeeded())
                    .contains("PAUSED", HubPause.RESUME_PATH);
            copy.start();
            CommandResult.run(copy.home, "restore", backup, "--replace").refused("Stop it first");

            assertThat(copy.as("shop").get("/v1/users/u1").at("/phone")).isEqualTo(PHONE);
            assertThat(new Sent(copy.as("shop"), delivered.id()).states()).containsExactly("DELIVERED");
            Sent told = copy.as("told").sendCode("plain", "'nobody'").await("SUPPRESSED no_address");
            Shipped parcel = Shipped.send(copy.as("shop"), "LV10000001", "");
            copy.admin().given("POST", "/admin/v1/resume", "{'class': 'transactional'}");
            copy.admin().given("POST", "/admin/v1/resume", "{'tenant': 'shop'}");
            copy.admin().given("POST", "/admin/v1/providers/twilio/resume", "");
            assertThat(copy.admin().post("/admin/v1/resume", "{}").status()).isEqualTo(422);
            assertSendsNothing(copy);
            assertThat(copy.receiver.posts()).isEmpty();
            assertThat(copy.admin().get("/admin/v1/providers").json().path("data"))
                    .allMatch(account -> account.path("state").asString().equals("PAUSED")
                            && account.path("reason").asString().startsWith("restored from a backup of 2"));
            assertThat(copy.admin().get("/admin/v1/lanes").json().path("data"))
                    .allMatch(lane -> lane.path("paused").asBoolean());
            eventually(() -> assertThat(copy.alerts()).contains("hub_paused hub"));

            copy.admin().given("POST", "/admin/v1/pause", "{'tenant': 'other'}");
            assertThat(copy.admin().post(HubPause.RESUME_PATH, "").json().path("data"))
                    .extracting(pause -> pause.path("tenant").asString())
                    .containsExactly("other");

            new Sent(copy.as("shop"), waiting.id()).await("DELIVERED");
            assertThat(copy.simulator.twilio().calls())
                    .singleElement()
                    .matches(call -> call.text().contains(TestHub.CODE));
            parcel.await("REGISTERED");
            eventually(() -> assertThat(copy.receiver.posts())
                    .anyMatch(post -> post.body().contains(told.id())));

            aStoppedHubIsRestoredWhole(copy);
            aHubThatIsStartedPausedSendsNothingThatWasReady(copy);
        }
    }

    private void aStoppedHubIsRestoredWhole(TestHub source) throws IOException {
        source.as("shop")
                .sendCode("plain", source.simulator.twilio().recipientFor(ForcedOutcome.REFUSED))
                .await("FAILED_PERMANENT rejected");
        source.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        source.as("shop").sendCode("plain", "'u1'").await("PLANNED");
        source.as("shop").given("PUT", "/v1/users/zo%C3%AB%5C.N", "{'email': '" + EMAIL + "'}");
        source.settle();
        source.stop();
        Path backup = backupOf(source.home, "stopped.zip");
        Home home = homeWith(key());
        Path cluster = home.data().resolve("postgres/server/cluster");
        new TestHome(home).with("data/postgres/server/cluster/PG_VERSION", "broken");

        CommandResult.run(home, "restore", backup).refused("Add --replace");
        assertThat(cluster.resolve("PG_VERSION")).hasContent("broken");
        CommandResult.run(home, "restore", backup, "--replace").succeeded();
        // As if the power had failed with the old database half deleted.
        Files.move(cluster, cluster.resolveSibling("restored"));
        Files.createDirectories(cluster.resolve("base"));

        Map<String, List<String>> restored = contentsOf(home);
        assertThat(restored).isEqualTo(contentsOf(source.home));
        assertThat(Stream.of("work", "delivery", "delivery_state", "attempt", "delivery_event", "profile", "parcel"))
                .allSatisfy(table -> assertThat(restored.get("TABLE " + table)).isNotEmpty());
    }

    private static void aHubThatIsStartedPausedSendsNothingThatWasReady(TestHub copy) throws IOException {
        try (var access = DatabaseAccess.open(copy.home)) {
            SpareDatabase.jdbcOf(access.login()).sql("DELETE FROM hold").update();
        }
        copy.simulator.twilio().reset();
        copy.simulator.track17().reset();

        copy.set(HubPause.AT_START, "true").start();

        assertSendsNothing(copy);
        assertThat(copy.count("hold WHERE reason = 'the hub was started paused'"))
                .isOne();
        copy.admin().given("POST", HubPause.RESUME_PATH, "");
        eventually(() -> assertThat(copy.simulator.twilio().calls()).hasSize(1));
    }

    @Test
    void aBackupIsPrivateHoldsNoKeyOrAddressAndReplacesNothing() throws IOException {
        shop.sendCode("plain", PHONE).await("DELIVERED");

        CommandResult.run(hub.home, "backup", folder).succeeded();

        Path backup;
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> all = files.toList();
            assertThat(all).singleElement().asString().matches(".*/barid-\\d{8}T\\d{6}Z\\.zip");
            backup = all.get(0);
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
                .isEqualTo("rw-------");
        var text = new StringBuilder();
        try (var zip = new ZipFile(backup.toFile())) {
            for (ZipEntry entry : zip.stream().toList()) {
                text.append(new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1));
            }
        }
        assertThat(text).contains("DELIVERED").doesNotContain(key(), PHONE);
        CommandResult.run(hub.home, "backup", backup).refused("exists already");
        CommandResult.run(hub.home, "backup", folder.resolve("no/such.zip")).refused("is not a folder");
        CommandResult.run(homeWith(key()), "backup", folder.resolve("other.zip"))
                .refused("has no database yet");
    }

    @Test
    void aDamagedFileAndAWrongOrMissingKeyAreRefusedBeforeAnyDatabaseIsMade() throws IOException {
        shop.sendCode("plain", PHONE).await("DELIVERED");
        Path backup = backupOf(hub.home, "whole.zip");
        byte[] whole = Files.readAllBytes(backup);
        Home home = homeWith(key());

        for (byte[] bad : List.of(
                new byte[0],
                Arrays.copyOf(whole, whole.length / 2),
                Arrays.copyOf(whole, whole.length - 10),
                withAChangedByte(whole, "tables/notification.tsv"),
                withAChangedByte(whole, "manifest.json"))) {
            CommandResult.run(home, "restore", Files.write(folder.resolve("bad.zip"), bad))
                    .refused("is damaged, cut short");
        }
        CommandResult.run(homeWith(EncryptionKey.randomBase64().value()), "restore", backup)
                .refused("not the one that this backup was written with");
        CommandResult.run(homeWith("c2hvcnQ="), "restore", backup).refused("holds no key");
        Files.delete(home.secretFile(GeneratedKeySource.FILE_NAME));
        CommandResult.run(home, "restore", backup).refused("secrets/encryption-key is missing");

        assertThat(home.secretFile(GeneratedKeySource.FILE_NAME)).doesNotExist();
        assertThat(home.data().resolve("postgres")).doesNotExist();
    }

    private static byte[] withAChangedByte(byte[] zip, String entry) {
        byte[] changed = zip.clone();
        changed[new String(zip, ISO_8859_1).indexOf(entry) + entry.length() + 100] ^= (byte) 0xFF;
        return changed;
    }
}
