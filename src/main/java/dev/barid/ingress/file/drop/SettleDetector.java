package dev.barid.ingress.file.drop;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Tells when a file has stopped changing, by watching it: a writer's time stamps can be anything. */
final class SettleDetector {
    private record Observation(FileStamp stamp, Instant since) {}

    private final Cache<Path, Observation> observations =
            Caffeine.newBuilder().maximumSize(100_000).build();
    private final Duration settle;
    private final Clock clock;

    SettleDetector(Duration settle, Clock clock) {
        this.settle = settle;
        this.clock = clock;
    }

    /** Returns the file's stamp, if it has been the same for long enough. */
    Optional<FileStamp> settled(Path file) throws IOException {
        FileStamp stamp = FileStamp.of(file);
        Observation first = observations.getIfPresent(file);
        if (first == null || !first.stamp().equals(stamp)) {
            observations.put(file, new Observation(stamp, clock.instant()));
            return Optional.empty();
        }
        Duration still = Duration.between(first.since(), clock.instant());
        boolean isSettled = still.compareTo(settle.multipliedBy(2)) >= 0
                || (still.compareTo(settle) >= 0 && endsCleanly(file, stamp.size()));
        return isSettled ? Optional.of(stamp) : Optional.empty();
    }

    /** Makes the file wait again, as if it were new. */
    void reset(Path file) {
        observations.invalidate(file);
    }

    /** Text ends in a line break, and UTF-16 or a workbook in a zero. A writer that has stalled seldom stops there. */
    private static boolean endsCleanly(Path file, long size) throws IOException {
        try (var channel = Files.newByteChannel(file)) {
            ByteBuffer last = ByteBuffer.allocate(1);
            return size > 0 && channel.position(size - 1).read(last) == 1 && "\n\r\0".indexOf(last.get(0)) >= 0;
        } catch (AccessDeniedException reportedByTheImport) {
            return false;
        }
    }
}
