package dev.barid.retention;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.barid.platform.Ids;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gzipped JSON Lines. A file has its name only once it is whole and on disk. The name follows from the content, so
 * writing it again after a crash changes nothing, and never replaces other lines.
 *
 * @param root null if no archive is kept
 */
record Archive(@Nullable Path root) {

    boolean isKept() {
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
        try {
            Path draft = Files.createDirectories(folder).resolve("." + first + ".part");
            Files.write(draft, gzip(text));
            sync(draft);
            Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            for (Path made : List.of(folder, root.resolve(kind), root)) {
                sync(made);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte[] gzip(byte[] text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zipped = new GZIPOutputStream(bytes)) {
            zipped.write(text);
        }
        return bytes.toByteArray();
    }

    private static void sync(Path path) throws IOException {
        try (var channel = FileChannel.open(path)) {
            channel.force(true);
        }
    }
}
