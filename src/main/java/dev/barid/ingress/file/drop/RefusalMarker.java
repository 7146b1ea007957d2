package dev.barid.ingress.file.drop;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

/** An empty file whose time says when a folder last refused a file. Every node sees it, and it outlasts a restart. */
record RefusalMarker(Path file) {
    void set(Instant time) throws IOException {
        Files.setLastModifiedTime(Files.write(file, new byte[0]), FileTime.from(time));
    }

    boolean isAfter(Instant time) throws IOException {
        try {
            return Files.getLastModifiedTime(file).toInstant().isAfter(time);
        } catch (NoSuchFileException noRefusal) {
            return false;
        }
    }

    void clearUnlessAfter(Instant time) throws IOException {
        if (!isAfter(time)) {
            Files.deleteIfExists(file);
        }
    }
}
