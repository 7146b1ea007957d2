package dev.barid.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Keeps a second hub out of a home. The system drops the lock with the process, so a crash leaves none behind. */
public final class HomeLock implements AutoCloseable {
    private final FileChannel channel;

    private HomeLock(FileChannel channel) {
        this.channel = channel;
    }

    public static HomeLock acquire(Home home) {
        try {
            Path file = Files.createDirectories(home.data()).resolve("hub.lock");
            var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                channel.close();
                throw new CannotStart("Another hub is already running in " + home.root() + ".");
            }
            return new HomeLock(channel);
        } catch (IOException e) {
            throw new CannotStart("Cannot write to " + home.data() + ": " + e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
