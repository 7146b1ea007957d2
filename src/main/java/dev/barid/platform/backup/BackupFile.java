package dev.barid.platform.backup;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Json;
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

/** Reads what {@link Dump} wrote. A zip's directory comes last, so one that was cut short does not open. */
public final class BackupFile implements AutoCloseable {
    private final Path file;
    private final ZipFile zip;
    private final Manifest manifest;

    private BackupFile(Path file, ZipFile zip) throws IOException {
        this.file = file;
        this.zip = zip;
        this.manifest = readManifest();
    }

    public static BackupFile open(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new CannotStart(file + " is not a file.");
        }
        try {
            var zip = new ZipFile(file.toFile());
            try {
                return new BackupFile(file, zip);
            } catch (IOException | RuntimeException e) {
                zip.close();
                throw e;
            }
        } catch (ZipException | EOFException | JacksonException e) {
            throw damaged(file);
        }
    }

    public Manifest manifest() {
        return manifest;
    }

    /** Reads every table through once. */
    public void verify() throws IOException {
        try {
            for (Manifest.Table table : manifest.tables()) {
                verify(table.entry());
            }
        } catch (ZipException | EOFException e) {
            throw damaged(file);
        }
    }

    InputStream rowsOf(Manifest.Table table) throws IOException {
        return zip.getInputStream(entry(table.entry()));
    }

    CannotStart damaged() {
        return damaged(file);
    }

    private Manifest readManifest() throws IOException {
        verify(Manifest.ENTRY);
        try (InputStream json = zip.getInputStream(entry(Manifest.ENTRY))) {
            JsonNode tree = Json.MAPPER.readTree(json);
            int format = tree.path("format").asInt(0);
            if (format > Manifest.FORMAT) {
                throw new CannotStart(file + " was written by a newer Barid, so restore it with that one.");
            }
            if (format != Manifest.FORMAT) {
                throw damaged(file);
            }
            return Json.MAPPER
                    .readerFor(Manifest.class)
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
        }
    }

    private ZipEntry entry(String name) {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw damaged(file);
        }
        return entry;
    }

    private static CannotStart damaged(Path file) {
        return new CannotStart(file + " is damaged, cut short or no backup of Barid, so nothing was restored.");
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
