package dev.barid.infra.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.StartupException;
import dev.barid.infra.db.Schema;
import dev.barid.testing.SpareDatabase;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.dao.EmptyResultDataAccessException;

class BackupWriterTest {
    private static final String AWKWARD = "tab\t line\n \\.\n \\N \r zoë 🐪";

    private final SpareDatabase source = new SpareDatabase();

    @TempDir
    Path folder;

    @BeforeEach
    void makeAnEarlySchema() {
        Schema.of(source.login).migrateTo("2");
        source.jdbc
                .sql("UPDATE installation SET key_name = 'k', data_keys = 'k'")
                .update();
        addAnAction();
    }

    @AfterEach
    void drop() {
        source.close();
    }

    private void addAnAction() {
        source.jdbc
                .sql("INSERT INTO operator_action VALUES (gen_random_uuid(), 'admin', 'pause', ?)")
                .param(AWKWARD)
                .update();
    }

    private void copyTo(SpareDatabase target) throws IOException, SQLException {
        BackupWriter.write(source.login, folder.resolve("backup.zip"));
        try (var backup = BackupFile.open(folder.resolve("backup.zip"))) {
            BackupRestorer.restore(target.login, backup);
        }
    }

    @Test
    void aBackupOfAnEarlierSchemaIsLoadedAsItWasAndThenMigrated() throws IOException, SQLException {
        try (var target = new SpareDatabase()) {
            copyTo(target);

            assertThat(target.jdbc
                            .sql("SELECT subject FROM operator_action")
                            .query(String.class)
                            .list())
                    .containsExactly(AWKWARD);
            assertThat(Schema.of(target.login).flyway().info().pending()).isEmpty();
        }
    }

    @Test
    void aPartitionGetsTheBoundsThatItHadAndNotThoseThatItWasMadeWith() throws IOException, SQLException {
        String history = """
                CREATE TABLE history (day date) PARTITION BY RANGE (day);
                CREATE TABLE history_old PARTITION OF history FOR VALUES FROM (MINVALUE) TO ('%s')
                """;
        source.jdbc
                .sql(history.formatted("2027-03-14") + "; INSERT INTO history VALUES ('2027-03-13')")
                .update();

        try (var target = new SpareDatabase()) {
            Schema.of(target.login).migrateTo("2");
            target.jdbc.sql(history.formatted("2000-01-01")).update();
            copyTo(target);

            assertThat(target.jdbc
                            .sql("SELECT day::text FROM history")
                            .query(String.class)
                            .list())
                    .containsExactly("2027-03-13");
        }
    }

    @Test
    void aBackupOfANewerSchemaIsRefused() {
        source.jdbc
                .sql("UPDATE flyway_schema_history SET version = '1000' WHERE version = '2'")
                .update();

        try (var target = new SpareDatabase()) {
            assertThatThrownBy(() -> copyTo(target))
                    .isInstanceOf(StartupException.class)
                    .hasMessageStartingWith("The backup has schema version 1000");
        }
    }

    @Test
    void writersGoOnDuringABackupWhichHoldsNothingOfTheirsAndLosesNoTable() throws IOException, SQLException {
        try (var session = new BackupSession(source.login)) {
            var snapshot = new DatabaseSnapshot(session);

            addAnAction();

            assertThatThrownBy(() -> source.jdbc
                            .sql("SET lock_timeout = 1; DROP TABLE operator_action")
                            .update())
                    .hasStackTraceContaining("lock timeout");
            BackupManifest.Table actions = snapshot.tables().stream()
                    .filter(table -> table.name().equals("operator_action"))
                    .findFirst()
                    .orElseThrow();
            assertThat(session.copyOut(actions, OutputStream.nullOutputStream()))
                    .isOne();
        }
    }

    @Test
    void aBackupThatFailsLeavesNoFile() {
        source.jdbc.sql("DELETE FROM flyway_schema_history").update();

        assertThatThrownBy(() -> BackupWriter.write(source.login, folder.resolve("backup.zip")))
                .isInstanceOf(EmptyResultDataAccessException.class);

        assertThat(folder).isEmptyDirectory();
    }
}
