package dev.barid.cli;

import dev.barid.dispatch.health.HubPause;
import dev.barid.platform.CannotStart;
import dev.barid.platform.EncryptionKey;
import dev.barid.platform.FileLease;
import dev.barid.platform.Home;
import dev.barid.platform.KeySource;
import dev.barid.platform.backup.BackupFile;
import dev.barid.platform.backup.Load;
import dev.barid.platform.backup.Manifest;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.DatabaseLogin;
import dev.barid.platform.database.KeyRotation;
import dev.barid.platform.embedded.DraftDatabase;
import dev.barid.platform.embedded.EmbeddedPostgres;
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
        KeySource keys = Secrets.keysOf(home, settings);
        try (var backup = BackupFile.open(file)) {
            Manifest manifest = backup.manifest();
            EncryptionKey key = keys.named(manifest.keyName(), "this backup");
            try (FileLease noHub = home.tryLock()
                    .orElseThrow(() -> new CannotStart("A hub is running in " + home.root() + ". Stop it first."))) {
                if (!replace && EmbeddedPostgres.existsIn(home)) {
                    throw new CannotStart(
                            home.root() + " has a database already. Add --replace to delete it for the backup.");
                }
                backup.verify();
                try (var draft = DraftDatabase.in(home)) {
                    Barid.closeAtExit(draft);
                    Load.into(draft.login(), backup);
                    prepare(draft.login(), manifest, keys, key);
                    draft.adopt();
                }
            }
            say("""
                    Restored %,d rows, as of %s.

                    The hub will start PAUSED: it accepts work and sends nothing until an admin calls POST %s.
                    What went out after that time may go out again, and opt-outs and erasures since then are missing.""".formatted(manifest.rows(), manifest.takenAt(), HubPause.RESUME_PATH));
        }
    }

    /** Before the draft is adopted, so that no hub can ever find it unpaused. */
    private static void prepare(DatabaseLogin login, Manifest manifest, KeySource keys, EncryptionKey backupsKey) {
        try (var database = new Database(login)) {
            HubPause.afterRestore(database, manifest.takenAt(), Instant.now());
            if (!backupsKey.name().equals(keys.current().name())) {
                new KeyRotation(database, keys).toCurrent();
            }
        }
    }
}
