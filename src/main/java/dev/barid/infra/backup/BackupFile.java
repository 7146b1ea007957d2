package dev.barid.infra.backup;

import dev.barid.infra.Json;
import dev.barid.infra.StartupException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** Reads what {@link BackupWriter} wrote. A zip's directory comes last, so a truncated file does not open. */
public final class BackupFile implements AutoCloseable {
    private final Path file;
    private final ZipFile zip;
    private final BackupManifest manifest;

    private BackupFile(Path file) throws IOException {
        this.file = file;
        this.zip = new ZipFile(file.toFile());
        try {
            this.manifest = readManifest();
        } catch (IOException | RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    public static BackupFile open(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new StartupException(file + " is not a file.");
        }
        try {
            return new BackupFile(file);
        } catch (ZipException | EOFException | JacksonException e) {
            throw damaged(file);
        }
    }

    public BackupManifest manifest() {
        return manifest;
    }

    /** Checks the size and checksum of every table. */
    public void verify() throws IOException {
        for (BackupManifest.Table table : manifest.tables()) {
            verify(table.entry());
        }
    }

    InputStream rowsOf(BackupManifest.Table table) throws IOException {
        return zip.getInputStream(entry(table.entry()));
    }

    StartupException damaged() {
        return damaged(file);
    }

    private BackupManifest readManifest() throws IOException {
        verify(BackupManifest.ENTRY);
        try (InputStream json = zip.getInputStream(entry(BackupManifest.ENTRY))) {
            JsonNode tree = Json.MAPPER.readTree(json);
            int format = tree.path("format").asInt(0);
            if (format > BackupManifest.FORMAT) {
                throw new StartupException(file + " was written by a newer Barid, so restore it with that one.");
            }
            if (format != BackupManifest.FORMAT) {
                throw damaged(file);
            }
            return Json.MAPPER
                    .readerFor(BackupManifest.class)
                    .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .readValue(tree);
        }
    }

    /** {@link ZipFile} does not compare checksums itself. */
    private void verify(String name) throws IOException {
        ZipEntry entry = entry(name);
        try (var content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            if (content.transferTo(OutputStream.nullOutputStream()) != entry.getSize()
                    || content.getChecksum().getValue() != entry.getCrc()) {
                throw damaged(file);
            }
        } catch (ZipException | EOFException e) {
            throw damaged(file);
        }
    }

    private ZipEntry entry(String name) {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw damaged(file);
        }
        return entry;
    }

    private static StartupException damaged(Path file) {
        return new StartupException(file + " is damaged, cut short or no backup of Barid, so nothing was restored.");
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
