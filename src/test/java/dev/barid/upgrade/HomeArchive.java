package dev.barid.upgrade;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;

/** A stopped hub's home in one file. PostgreSQL's files are the same on arm64 and amd64. */
final class HomeArchive {
    /** The programs come from the jar. The rest names the machine that it ran on. */
    private static final Predicate<String> LEFT_OUT = Pattern.compile(
                    "data/postgres/programs.*|.*/postgres\\.log|.*/postmaster\\.opts|providers/fcm\\.yaml")
            .asMatchPredicate();

    private static final int NOBODY = 65534;

    private HomeArchive() {}

    static void pack(Path home, Path archive) throws IOException {
        try (var tar = new TarArchiveOutputStream(new XZCompressorOutputStream(Files.newOutputStream(archive)));
                Stream<Path> files = Files.walk(home)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Path file : files.skip(1).sorted().toList()) {
                String name = home.relativize(file).toString();
                if (!LEFT_OUT.test(name)) {
                    var entry = new TarArchiveEntry(name + (Files.isDirectory(file) ? "/" : ""));
                    entry.setMode((int) Files.getAttribute(file, "unix:mode"));
                    entry.setLastModifiedTime(Files.getLastModifiedTime(file));
                    entry.setSize(entry.isDirectory() ? 0 : Files.size(file));
                    tar.putArchiveEntry(entry);
                    if (!entry.isDirectory()) {
                        Files.copy(file, tar);
                    }
                    tar.closeArchiveEntry();
                }
            }
        }
    }

    static void unpack(Path archive, Path home, Predicate<String> wanted) throws IOException {
        boolean root = Files.getAttribute(home, "unix:uid").equals(0);
        try (var tar = new TarArchiveInputStream(new XZCompressorInputStream(Files.newInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (!wanted.test(entry.getName())) {
                    continue;
                }
                Path file = entry.resolveIn(home);
                if (entry.isDirectory()) {
                    Files.createDirectory(file);
                } else {
                    Files.copy(tar, file);
                    Files.setLastModifiedTime(file, entry.getLastModifiedTime());
                }
                Files.setAttribute(file, "unix:mode", entry.getMode());
                // A hub that runs as root runs PostgreSQL as nobody, who must own these.
                if (root && entry.getName().startsWith("data/postgres/server/")) {
                    Files.setAttribute(file, "unix:uid", NOBODY);
                }
            }
        }
    }
}
