package dev.barid.infra.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.barid.infra.Disk;
import dev.barid.infra.Json;
import dev.barid.infra.db.DatabaseLogin;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a backup: a zip with each table as text, which any CPU architecture and any later PostgreSQL can read. */
public final class BackupWriter {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final String NOTE = """
            A backup of Barid's database. `barid restore` reads it.
            The encryption key is not in here. manifest.json names the one that it needs.
            """;

    private BackupWriter() {}

    /** Only its owner can read the file, and it gets its name only once it is complete. */
    public static BackupManifest write(DatabaseLogin login, Path file) throws IOException, SQLException {
        Path temporary =
                Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), ".barid-", ".part");
        temporary.toFile().deleteOnExit();
        try {
            BackupManifest manifest;
            try (var zip = new ZipOutputStream(
                            new BufferedOutputStream(Files.newOutputStream(temporary), BUFFER_BYTES));
                    var session = new BackupSession(login)) {
                zip.setLevel(Deflater.BEST_SPEED);
                manifest = fill(zip, session);
            }
            Disk.moveDurably(temporary, file);
            return manifest;
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private static BackupManifest fill(ZipOutputStream zip, BackupSession session) throws IOException, SQLException {
        var snapshot = new DatabaseSnapshot(session);
        zip.putNextEntry(new ZipEntry("README.txt"));
        zip.write(NOTE.getBytes(UTF_8));

        var tables = new ArrayList<BackupManifest.Table>();
        var rows = new BufferedOutputStream(zip, BUFFER_BYTES);
        for (BackupManifest.Table table : snapshot.tables()) {
            zip.putNextEntry(new ZipEntry(table.entry()));
            tables.add(table.withRows(session.copyOut(table, rows)));
            rows.flush();
        }

        BackupManifest manifest = snapshot.manifestOf(tables);
        zip.putNextEntry(new ZipEntry(BackupManifest.ENTRY));
        zip.write(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
        return manifest;
    }
}
