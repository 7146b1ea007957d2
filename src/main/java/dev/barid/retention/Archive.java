package dev.barid.retention;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.barid.infra.Disk;
import dev.barid.infra.Durations;
import dev.barid.infra.Ids;
import java.io.ByteArrayOutputStream;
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
 * Gzipped JSON Lines. A file has its name only once it is whole and on disk. The name follows from the content, so
 * writing it again after a crash changes nothing, and never replaces other lines.
 *
 * @param root null if no archive is kept
 * @param writer touches the folder in the caller's place, as a share that has gone can hold a thread for ever
 * @param timeout how long the caller waits for it
 */
record Archive(@Nullable Path root, Executor writer, Duration timeout) {

    /** The caller's transaction is idle meanwhile, and the database ends one that is so for ten seconds. */
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private static final Executor WRITER = Executors.newSingleThreadExecutor(
            BasicThreadFactory.builder().namingPattern("archive").daemon(true).build());

    Archive(@Nullable Path root) {
        this(root, WRITER, TIMEOUT);
    }

    boolean isEnabled() {
        return root != null;
    }

    /** @param ids in their order */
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

    /** A write that has begun goes on when the wait ends, and the next run finds its file. */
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

    /** @param folders its own and those above, any of which may be new */
    private static Path write(Path file, byte[] text, List<Path> folders) throws IOException {
        if (!Files.exists(file)) {
            // Its own, as another node may be at the same file once this one has stopped waiting.
            Path draft = Files.createDirectories(folders.get(0)).resolve("." + UUID.randomUUID() + ".part");
            try {
                Disk.moveDurably(Files.write(draft, gzip(text)), file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        }
        for (Path folder : folders) {
            Disk.fsync(folder);
        }
        return file;
    }

    private static byte[] gzip(byte[] text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zipped = new GZIPOutputStream(bytes)) {
            zipped.write(text);
        }
        return bytes.toByteArray();
    }
}
