package dev.barid.retention;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.barid.infra.Disk;
import dev.barid.infra.Durations;
import dev.barid.infra.Ids;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Writes expiring history to files of gzipped JSON Lines. A file gets its name only once it is complete and synced. The
 * name includes a digest of the content, so a repeat after a crash changes nothing and replaces no other lines.
 *
 * @param root null if archiving is off
 * @param writer does the file I/O, as a network share that has gone can block a thread for ever
 * @param timeout how long the caller waits for the writer
 */
record Archive(@Nullable Path root, Executor writer, Duration timeout) {

    /** The caller's transaction is idle meanwhile, and the database ends a transaction after ten idle seconds. */
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final Executor WRITER = Executors.newSingleThreadExecutor(
            BasicThreadFactory.builder().namingPattern("archive").daemon(true).build());

    Archive(@Nullable Path root) {
        this(root, WRITER, TIMEOUT);
    }

    boolean isEnabled() {
        return root != null;
    }

    /** @param ids in ascending order */
    void add(String kind, List<UUID> ids, Function<List<UUID>, List<String>> linesOf) {
        if (root == null || ids.isEmpty()) {
            return;
        }
        byte[] text = linesOf.apply(ids).stream()
                .map(line -> line + "\n")
                .collect(joining())
                .getBytes(UTF_8);
        if (text.length == 0) {
            return;
        }
        UUID first = ids.get(0);
        Path folder = root.resolve(kind)
                .resolve(LocalDate.ofInstant(Ids.timeOf(first), ZoneOffset.UTC).toString());
        String name = first + "-" + DigestUtils.sha256Hex(text).substring(0, 8) + ".jsonl.gz";
        List<Path> folders = List.of(folder, root.resolve(kind), root);
        await(new FutureTask<>(() -> write(folder.resolve(name), text, folders)));
    }

    /** A write that has begun continues after a timeout, and the next run finds its file. */
    private void await(FutureTask<Path> write) {
        writer.execute(write);
        try {
            write.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IllegalStateException("The archive " + root + " cannot be written to", e);
        } catch (TimeoutException e) {
            throw new IllegalStateException(
                    "The archive " + root + " took over " + Durations.format(timeout) + " for a file", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while the archive was written to", e);
        } finally {
            write.cancel(false);
        }
    }

    /** @param folders the file's folder and its parents, which are synced because any of them may be new */
    private static Path write(Path file, byte[] text, List<Path> folders) throws IOException {
        if (!Files.exists(file)) {
            // The name is unique, as another node may write the same file once this one has timed out.
            Path temporary = Files.createDirectories(folders.get(0)).resolve("." + UUID.randomUUID() + ".part");
            try {
                try (var zipped = new GZIPOutputStream(new BufferedOutputStream(Files.newOutputStream(temporary)))) {
                    zipped.write(text);
                }
                Disk.moveDurably(temporary, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
        }
        for (Path folder : folders) {
            Disk.fsync(folder);
        }
        return file;
    }
}
