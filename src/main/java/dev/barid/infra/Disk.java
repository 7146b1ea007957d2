package dev.barid.infra;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Map;

public final class Disk {
    private static final String USER = System.getProperty("user.name");
    private static final Map<Class<?>, String> REASONS = Map.of(
            AccessDeniedException.class, "is not open to the user " + USER,
            NoSuchFileException.class, "does not exist",
            FileAlreadyExistsException.class, "is in the way",
            NotDirectoryException.class, "is not a folder");

    private Disk() {}

    /** Gives a finished file or folder its name. Both its content and the name will outlast a power cut. */
    public static void moveDurably(Path draft, Path name, CopyOption... options) throws IOException {
        fsync(draft);
        Files.move(draft, name, options);
        fsync(requireNonNull(name.toAbsolutePath().getParent()));
    }

    public static void fsync(Path fileOrFolder) throws IOException {
        try (var channel = FileChannel.open(fileOrFolder)) {
            channel.force(true);
        }
    }

    /** For a user. Java gives the commonest failures no reason, only the file and a class name. */
    public static String describe(IOException failure) {
        if (failure instanceof FileSystemException fault && fault.getReason() == null) {
            String reason =
                    fault instanceof AccessDeniedException && Files.notExists(Path.of(requireNonNull(fault.getFile())))
                            ? "cannot be made by the user " + USER
                            : REASONS.get(fault.getClass());
            if (reason != null) {
                return fault.getFile() + " " + reason;
            }
        }
        return requireNonNullElse(failure.getMessage(), failure.toString());
    }
}
