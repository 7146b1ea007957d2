package dev.barid.cli;

import static java.util.Objects.requireNonNull;

import dev.barid.app.settings.Settings;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.backup.BackupManifest;
import dev.barid.infra.backup.BackupWriter;
import dev.barid.infra.embedded.DatabaseAccess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Writes the embedded database to one file, whether the hub is running or not."
                + " The encryption key is left out.")
final class BackupCommand extends DatabaseCommand {
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("'barid-'uuuuMMdd'T'HHmmss'Z.zip'").withZone(ZoneOffset.UTC);

    @Parameters(paramLabel = "FILE", description = "A new file, or a folder in which to name one by the time.")
    Path target = Path.of("");

    BackupCommand() {
        super("backup", DATABASE);
    }

    @Override
    void run(Home home, Settings settings) throws IOException, SQLException {
        refuseOutsideDatabase(settings);
        Path file = (Files.isDirectory(target) ? target.resolve(NAME.format(Instant.now())) : target).toAbsolutePath();
        if (Files.exists(file)) {
            throw new StartupException(file + " exists already, and a backup replaces nothing.");
        }
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            throw new StartupException(folder + " is not a folder.");
        }
        try (var access = DatabaseAccess.open(home)) {
            Barid.closeAtExit(access);
            BackupManifest backup = BackupWriter.write(access.login(), file);
            print("""
                    Wrote %s: %,d rows in %,d bytes, as of %s.

                    The encryption key is NOT in it, and it cannot be restored without that key, which is named %s.
                    Keep a copy of %s apart from the backups. The home's other files are not in it either.""".formatted(
                            file,
                            backup.rows(),
                            Files.size(file),
                            backup.takenAt(),
                            backup.keyName(),
                            settings.keys().location()));
        }
    }
}
