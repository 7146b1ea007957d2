package dev.barid.cli;

import dev.barid.account.health.HubPause;
import dev.barid.app.settings.Settings;
import dev.barid.infra.Home;
import dev.barid.infra.LockFile;
import dev.barid.infra.StartupException;
import dev.barid.infra.backup.BackupFile;
import dev.barid.infra.backup.BackupManifest;
import dev.barid.infra.backup.BackupRestorer;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.crypto.KeySource;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.KeyRotation;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.infra.embedded.StagingDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Makes a backup the embedded database of a stopped hub, which then starts paused."
                + " The home needs the backup's encryption key.")
final class RestoreCommand extends DatabaseCommand {
    @Parameters(paramLabel = "FILE", description = "What `barid backup` wrote.")
    Path file = Path.of("");

    @Option(names = "--replace", description = "Deletes the database that the home has, once the backup is loaded.")
    boolean replace;

    RestoreCommand() {
        super("restore", DATABASE_AND_KEYS);
    }

    @Override
    void run(Home home, Settings settings) throws IOException, SQLException {
        refuseOutsideDatabase(settings);
        KeySource keys = settings.keys();
        try (var backup = BackupFile.open(file)) {
            BackupManifest manifest = backup.manifest();
            EncryptionKey key = keys.named(manifest.keyName(), "this backup");
            String inUse = "A hub is running in " + home.root() + ". Stop it first.";
            try (LockFile noHub = home.tryLock().orElseThrow(() -> new StartupException(inUse))) {
                if (!replace && EmbeddedPostgres.existsIn(home)) {
                    throw new StartupException(
                            home.root() + " has a database already. Add --replace to delete it for the backup.");
                }
                backup.verify();
                try (var staging = StagingDatabase.create(home)) {
                    Barid.closeAtExit(staging);
                    BackupRestorer.restore(staging.login(), backup);
                    pauseAndRewrapKeys(staging.login(), manifest, keys, key);
                    staging.promote();
                }
            }
            print("""
                    Restored %,d rows, as of %s.

                    The hub will start PAUSED: it accepts work and sends nothing until an admin calls POST %s.
                    What went out after that time may go out again, and opt-outs and erasures since then are missing.""".formatted(manifest.rows(), manifest.takenAt(), HubPause.RESUME_PATH));
        }
    }

    /** Runs before the restored database is promoted, so that no hub can find it unpaused. */
    private static void pauseAndRewrapKeys(
            DatabaseLogin login, BackupManifest manifest, KeySource keys, EncryptionKey backupsKey) {
        try (var database = new Database(login)) {
            HubPause.afterRestore(database, manifest.takenAt(), Instant.now());
            if (!backupsKey.name().equals(keys.current().name())) {
                new KeyRotation(database, keys).toCurrent();
            }
        }
    }
}
