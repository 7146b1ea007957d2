package dev.barid.platform;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.CopyOption;
import java.nio.file.Files;
import java.nio.file.Path;

/** For files that must outlast a power cut. */
public final class Disk {
    private Disk() {}

    /** Gives a finished file or folder its name. Both its content and the name are on disk when this returns. */
    public static void publish(Path draft, Path name, CopyOption... options) throws IOException {
        flush(draft);
        Files.move(draft, name, options);
        flush(requireNonNull(name.toAbsolutePath().getParent()));
    }

    public static void flush(Path fileOrFolder) throws IOException {
        try (var channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }
}
