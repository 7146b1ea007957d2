package dev.barid.platform.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.barid.platform.Disk;
import dev.barid.platform.Json;
import dev.barid.platform.database.DatabaseLogin;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a backup: a zip of each table as text, which any processor and any later PostgreSQL can read. */
public final class Dump {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final String NOTE = """
            A backup of Barid's database. `barid restore` reads it.
            The encryption key is not in here. manifest.json names the one that it needs.
            """;

    private Dump() {}

    /** The file is its owner's alone, and has its name only once it is whole. */
    public static Manifest write(DatabaseLogin login, Path file) throws IOException, SQLException {
        Path draft = Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), ".barid-", ".part");
        draft.toFile().deleteOnExit();
        try {
            Manifest manifest;
            try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft), BUFFER_BYTES));
                    var session = new Session(login)) {
                zip.setLevel(Deflater.BEST_SPEED);
                manifest = fill(zip, session);
            }
            Disk.publish(draft, file);
            return manifest;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Manifest fill(ZipOutputStream zip, Session session) throws IOException, SQLException {
        var snapshot = new Snapshot(session);
        String keyName = snapshot.keyName();
        zip.putNextEntry(new ZipEntry("README.txt"));
        zip.write(NOTE.getBytes(UTF_8));

        var tables = new ArrayList<Manifest.Table>();
        var rows = new BufferedOutputStream(zip, BUFFER_BYTES);
        for (Manifest.Table table : snapshot.tables()) {
            zip.putNextEntry(new ZipEntry(table.entry()));
            tables.add(table.withRows(session.copyOut(table, rows)));
            rows.flush();
        }

        var manifest = new Manifest(
                Manifest.FORMAT, snapshot.takenAt(), snapshot.schema(), keyName, tables, snapshot.sequences());
        zip.putNextEntry(new ZipEntry(Manifest.ENTRY));
        zip.write(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(manifest));
        return manifest;
    }
}
