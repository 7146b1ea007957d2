package dev.barid.cli;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Home;
import dev.barid.platform.KeySource;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.DatabaseLogin;
import dev.barid.platform.database.KeyRotation;
import dev.barid.platform.database.Schema;
import dev.barid.platform.embedded.DatabaseVisit;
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
        KeySource keys = Secrets.keysOf(home, settings);
        DatabaseLogin outside = settings.database();
        if (outside != null) {
            rotate(outside, keys);
            return;
        }
        try (var visit = DatabaseVisit.to(home)) {
            Barid.closeAtExit(visit);
            rotate(visit.login(), keys);
        }
    }

    private void rotate(DatabaseLogin login, KeySource keys) {
        Schema schema = Schema.of(login);
        if (!schema.exists()) {
            throw new CannotStart("No hub has run on this database yet, so it has no key to rotate.");
        }
        schema.refuseNewer();
        try (var database = new Database(login)) {
            KeyRotation.Change change = new KeyRotation(database, keys).toSuccessor();
            say("""
                    The database is now under the key %s, in %s. Keep a copy of it, and take a new backup.

                    The key %s no longer opens the database, but earlier backups need it.""".formatted(change.to(), keys.place(), change.from()));
            say(
                    keys instanceof GeneratedKeys generated
                            ? "It is in " + generated.retiredFile(change.from()) + "; delete that when they are gone."
                            : "Keep it as long as you keep them. The nodes no longer need barid.previous-encryption-key.");
        }
    }
}
