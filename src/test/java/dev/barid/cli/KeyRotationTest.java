package dev.barid.cli;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.app.settings.ConfiguredKeySource;
import dev.barid.app.settings.GeneratedKeySource;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.DataKeys;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.crypto.KeySource;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.KeyRing;
import dev.barid.infra.db.KeyRotation;
import dev.barid.infra.db.Schema;
import dev.barid.infra.embedded.DatabaseAccess;
import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import dev.barid.testing.Sent;
import dev.barid.testing.SpareDatabase;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@Tag("own-hub")
class KeyRotationTest extends HubTest {
    private static final UUID ROW = UUID.randomUUID();

    private final EncryptionKey old = new EncryptionKey(EncryptionKey.randomBase64());
    private final EncryptionKey next = new EncryptionKey(EncryptionKey.randomBase64());

    @TempDir
    Path folder;

    /** The parts of a node that deal with keys. */
    private record Node(Database database, KeyRing ring) implements AutoCloseable {
        static Node on(DatabaseLogin login, KeySource keys) {
            var database = new Database(login, keys, pool -> pool.setConnectionTimeout(60_000));
            try {
                return new Node(database, new KeyRing(database, keys));
            } catch (StartupException e) {
                database.close();
                throw e;
            }
        }

        FieldEncryptor encryptor() {
            return new FieldEncryptor(ring);
        }

        String decrypt(Encrypted value) {
            return encryptor().decrypt(ROW, value, String.class);
        }

        @Override
        public void close() {
            database.close();
        }
    }

    private static KeySource configured(EncryptionKey current, EncryptionKey... previous) {
        return new ConfiguredKeySource(current, List.of(previous));
    }

    private static String settingsFor(DatabaseLogin login, EncryptionKey key) {
        return """
                spring.datasource: {url: "%s", username: "%s", password: "%s"}
                barid.encryption-key: "%s"
                """.formatted(
                        login.url(),
                        login.username(),
                        login.password().value(),
                        key.base64().value());
    }

    @Test
    @DisabledIfSystemProperty(named = "citus", matches = ".+", disabledReason = "It needs the embedded database")
    void aRunningHubKeepsItsRowsOptOutsAndLinksAndTheOldKeyOpensOnlyOldBackups() throws IOException {
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "', 'email': '" + EMAIL + "'}");
        shop.given("POST", "/v1/consents", "{'granted': false, 'notification_type': 'news', 'phone': '" + PHONE + "'}");
        shop.sendCode("letter", "'u1'").await("PROVIDER_ACCEPTED");
        URI link =
                URI.create(smtp.calls().get(0).fields().get("List-Unsubscribe").replaceAll("[<>]", ""));
        hub.admin().given("POST", "/admin/v1/pause", "{'tenant': 'shop'}");
        Sent waiting = shop.sendCode("plain", "'u1'").await("PLANNED");
        var files = new GeneratedKeySource(hub.home);
        EncryptionKey before = files.current();
        int dataKeys = hub.bean(KeyRing.class).cached().encryption().size();
        Path backup = folder.resolve("before.zip");
        CommandResult.run(hub.home, "backup", backup).succeeded();

        String said = CommandResult.run(hub.home, "rotate-key").succeeded();

        EncryptionKey after = files.current();
        assertThat(said)
                .contains(before.name(), after.name())
                .doesNotContain(before.base64().value(), after.base64().value());
        eventually(
                () -> assertThat(hub.bean(KeyRing.class).cached().encryption()).hasSize(dataKeys + 1));
        var stored = new Encrypted(hub.jdbc()
                .sql("SELECT data_keys FROM installation")
                .query(byte[].class)
                .single());
        assertThatThrownBy(() -> before.unwrap(stored)).hasMessageContaining("AEADBadTag");

        hub.admin().given("POST", "/admin/v1/resume", "{'tenant': 'shop'}");
        waiting.await("DELIVERED");
        assertThat(twilio.callsTo(PHONE).get(0).text()).contains(TestHub.CODE);
        shop.sendCode("news", PHONE).await("SUPPRESSED opted_out");
        assertThat(new Api(hub.url(), "")
                        .unchecked(
                                "POST",
                                link.getRawPath(),
                                "List-Unsubscribe=One-Click",
                                "Content-Type",
                                "application/x-www-form-urlencoded")
                        .status())
                .isEqualTo(200);
        shop.sendCode("letter", "'u1'").await("SUPPRESSED opted_out");

        Home copy = TestHome.in(folder.resolve("copy"))
                .with("application.yaml", "server: {port: 8080}")
                .with("secrets/encryption-key", after.base64().value())
                .with(
                        hub.home.nameOf(files.retiredFile(before.name())),
                        Files.readString(files.retiredFile(before.name())))
                .home();
        CommandResult.run(copy, "restore", backup).succeeded();
        try (var access = DatabaseAccess.open(copy);
                var node = Node.on(access.login(), configured(after))) {
            assertThat(node.encryptor().fingerprint(PHONE))
                    .isEqualTo(hub.bean(FieldEncryptor.class).fingerprint(PHONE));
        }
    }

    @Test
    void inARollingRestartAllNodesReadEachOthersRowsAndNoneIsLockedOut() {
        try (var spare = new SpareDatabase()) {
            Home home = TestHome.in(folder)
                    .with(
                            "application.yaml",
                            settingsFor(spare.login, next) + "barid.previous-encryption-key: "
                                    + old.base64().value())
                    .home();
            CommandResult.run(home, "rotate-key").refused("no key to rotate");
            CommandResult.run(home, "backup", folder).refused("outside database");
            Schema.of(spare.login).migrate();
            Node unchanged = Node.on(spare.login, configured(old));
            Encrypted early = unchanged.encryptor().encrypt(ROW, "early");
            DataKeys held = unchanged.ring().cached();
            String hash = unchanged.encryptor().fingerprint(PHONE);

            try (var restarted = Node.on(spare.login, configured(next, old))) {
                try (unchanged) {
                    assertThat(restarted.decrypt(early)).isEqualTo("early");
                    assertThat(unchanged.decrypt(restarted.encryptor().encrypt(ROW, "between")))
                            .isEqualTo("between");
                    CommandResult.run(home, "rotate-key").refused("would lock it out");
                }
                // The server ends a session a moment after its client has.
                eventually(() -> CommandResult.run(home, "rotate-key").succeeded());

                try (var fresh = Node.on(spare.login, configured(next))) {
                    Encrypted late = fresh.encryptor().encrypt(ROW, "late");
                    assertThat(fresh.decrypt(early)).isEqualTo("early");
                    assertThat(fresh.encryptor().fingerprint(PHONE)).isEqualTo(hash);
                    assertThat(restarted.decrypt(late)).isEqualTo("late");
                    assertThatThrownBy(() -> new FieldEncryptor(() -> held).decrypt(ROW, late, String.class))
                            .as("the data keys that the old key held")
                            .hasMessageContaining("InvalidKey");
                }
            }
            CommandResult.run(home, "rotate-key").refused("already under the key");
            assertThatThrownBy(() -> Node.on(spare.login, configured(old)))
                    .hasMessageContaining("needs the key named " + next.name());
        }
    }

    @Test
    void aRotationThatIsCutOffBetweenTheFilesAndTheCommitLosesNothingAndCanBeRunAgain() {
        var files = new GeneratedKeySource(TestHome.in(folder)
                .with("secrets/encryption-key", old.base64().value())
                .home());
        try (var spare = new SpareDatabase()) {
            Schema.of(spare.login).migrate();
            Encrypted early;
            try (var node = Node.on(spare.login, files)) {
                early = node.encryptor().encrypt(ROW, "early");
            }

            assertThat(files.successorOf(old.name())).isEqualTo(files.current()).isNotEqualTo(old);

            try (var node = Node.on(spare.login, files)) {
                assertThat(node.decrypt(early)).isEqualTo("early");
                assertThat(new KeyRotation(node.database(), files).toSuccessor())
                        .isEqualTo(new KeyRotation.Change(
                                old.name(), files.current().name()));
            }
            try (var node = Node.on(spare.login, configured(files.current()))) {
                assertThat(node.decrypt(early)).isEqualTo("early");
            }
        }
    }

    @Test
    void aNodeThatMissedARotationLetsItsWorkWait() {
        try (var spare = new SpareDatabase()) {
            Schema.of(spare.login).migrate();
            try (var node = Node.on(spare.login, configured(old))) {
                spare.jdbc
                        .sql("UPDATE installation SET key_name = ?, data_keys = ?")
                        .params(
                                next.name(),
                                next.wrap(node.ring().cached().withNewEncryptionKey())
                                        .bytes())
                        .update();

                assertThatThrownBy(node.ring()::refresh)
                        .matches(Database::isOutage)
                        .hasMessageContaining("Restart this node");
            }
        }
    }

    @Test
    void aWrongKeyALostRowOfKeysAndANewerSchemaEachStopTheStartWithOneSentence() {
        try (var spare = new SpareDatabase();
                var own = new TestHub()) {
            Schema.of(spare.login).migrate();
            Node.on(spare.login, configured(old)).close();
            new TestHome(own.home).with("application.yaml", settingsFor(spare.login, next));

            assertThatThrownBy(own::start)
                    .isInstanceOf(StartupException.class)
                    .hasMessage(
                            "The encryption key is not the one that this database was written with: it needs the key named %s, and barid.encryption-key holds %s.",
                            old.name(), next.name());

            spare.jdbc.sql("DELETE FROM installation").update();
            assertThatThrownBy(() -> Node.on(spare.login, configured(old))).hasMessageContaining("has lost its row");

            spare.jdbc.sql("""
                    INSERT INTO flyway_schema_history (installed_rank, version, description, type, script, installed_by, execution_time, success)
                    VALUES (1000, '1000', 'later', 'SQL', 'V1000__later.sql', 'barid', 1, true)
                    """).update();
            assertThatThrownBy(own::start)
                    .isInstanceOf(StartupException.class)
                    .hasMessageMatching(
                            "The database has schema version 1000 and this Barid knows only \\d+, so run the newer Barid that wrote it\\.");
        }
    }
}
