package dev.barid.cli;

import dev.barid.app.settings.GeneratedKeySource;
import dev.barid.app.settings.Settings;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.KeySource;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.db.KeyRotation;
import dev.barid.infra.db.Schema;
import dev.barid.infra.embedded.DatabaseAccess;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
        name = "rotate-key",
        description = {
            "Puts the database under a new encryption key, whether the hub is running or not.",
            "A key in secrets/ is replaced for you. For a configured key, first restart every node with the new one as"
                    + " barid.encryption-key and the old one as barid.previous-encryption-key."
        })
final class RotateKeyCommand extends DatabaseCommand {
    RotateKeyCommand() {
        super("rotation", DATABASE_AND_KEYS);
    }

    @Override
    void run(Home home, Settings settings) throws IOException {
        KeySource keys = settings.keys();
        DatabaseLogin outside = settings.database();
        if (outside != null) {
            rotate(outside, keys);
            return;
        }
        try (var access = DatabaseAccess.open(home)) {
            Barid.closeAtExit(access);
            rotate(access.login(), keys);
        }
    }

    private void rotate(DatabaseLogin login, KeySource keys) {
        Schema schema = Schema.of(login);
        if (!schema.exists()) {
            throw new StartupException("No hub has run on this database yet, so it has no key to rotate.");
        }
        schema.refuseNewer();
        try (var database = new Database(login)) {
            KeyRotation.Change change = new KeyRotation(database, keys).toSuccessor();
            print("""
                    The database is now under the key %s, in %s. Keep a copy of it, and take a new backup.

                    The key %s no longer opens the database, but earlier backups need it.""".formatted(change.to(), keys.location(), change.from()));
            print(
                    keys instanceof GeneratedKeySource generated
                            ? "It is in " + generated.retiredFile(change.from()) + "; delete that when they are gone."
                            : "Keep it as long as you keep them. The nodes no longer need barid.previous-encryption-key.");
        }
    }
}
