package dev.barid.infra.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.DigestUtils;
import org.springframework.util.FileSystemUtils;

/** Unpacks the PostgreSQL binaries from the jar, and runs them as a user other than root. */
final class PostgresBinaries {
    private static final int NOBODY = 65534;
    private static final Duration TIMEOUT = Duration.ofMinutes(6);

    private final Path installation;
    private final List<String> launcher;
    private final boolean root = new com.sun.security.auth.module.UnixSystem().getUid() == 0;

    /** @param workFolder where the binaries will write */
    PostgresBinaries(Path folder, Path workFolder) throws IOException {
        this.installation = unpack(folder);
        Files.createDirectories(workFolder);
        if (root && Files.getAttribute(workFolder, "unix:uid").equals(0)) {
            Files.setAttribute(workFolder, "unix:uid", NOBODY);
        }
        Files.setPosixFilePermissions(workFolder, PosixFilePermissions.fromString("rwx------"));
        this.launcher = root ? launcherForOwnerOf(workFolder) : List.of();
    }

    void run(String program, String... arguments) throws IOException {
        var command = new ArrayList<>(launcher);
        command.add(installation.resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));
        Optional<String> failure = failureOf(command);
        if (failure.isPresent()) {
            throw new IOException(program + " failed: " + failure.get());
        }
    }

    /** Lets the binaries read a file that this process wrote into their folder. */
    void makeReadable(Path file) throws IOException {
        if (root) {
            Files.setOwner(file, Files.getOwner(requireNonNull(file.getParent())));
        }
    }

    /**
     * PostgreSQL refuses to run as root. Where an ordinary user cannot reach the home, as under /root, the server gets
     * the least capability that lets it pass through the folders above.
     */
    private static List<String> launcherForOwnerOf(Path folder) throws IOException {
        var asOwner = List.of(
                "setpriv", "--reuid=" + Files.getAttribute(folder, "unix:uid"), "--regid=" + NOBODY, "--clear-groups");
        for (String capability : List.of("", ",+dac_read_search", ",+dac_override")) {
            var launcher = new ArrayList<>(asOwner);
            if (!capability.isEmpty()) {
                launcher.addAll(List.of(
                        "--securebits=+no_setuid_fixup",
                        "--inh-caps=-all" + capability,
                        "--ambient-caps=-all" + capability));
            }
            var probe = new ArrayList<>(launcher);
            probe.addAll(List.of("test", "-w", folder.toString()));
            if (failureOf(probe).isEmpty()) {
                return launcher;
            }
        }
        throw new IOException(
                "it cannot run as root, and no other user can reach " + folder + ". Run Barid as an ordinary user");
    }

    private static Optional<String> failureOf(List<String> command) throws IOException {
        var builder = new ProcessBuilder(command).directory(new File("/")).redirectErrorStream(true);
        // The server needs none of the hub's secrets, and PGPORT or LC_ALL would change how it starts.
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        try (InputStream output = process.getInputStream()) {
            if (!process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                process.destroy();
                return Optional.of("no answer in " + TIMEOUT.toMinutes() + " minutes");
            }
            return process.exitValue() == 0
                    ? Optional.empty()
                    : Optional.of(new String(output.readAllBytes(), UTF_8).strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** The folder is named for the archive's content, so a jar with a newer server unpacks its own. */
    private static Path unpack(Path folder) throws IOException {
        String processor = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
        String system = System.getProperty("os.name").startsWith("Mac") ? "darwin" : "linux";
        var archive = new ClassPathResource("postgres-" + system + "-" + processor + ".txz");
        if (!archive.exists()) {
            throw new IOException("this jar holds no PostgreSQL for " + system + " on " + processor
                    + ". Build it on this machine, or set spring.datasource.url");
        }
        byte[] packed = archive.getContentAsByteArray();
        Path installation =
                folder.resolve("programs-" + DigestUtils.md5DigestAsHex(packed).substring(0, 8));
        if (Files.notExists(installation)) {
            Path temporary = folder.resolve("programs.new");
            FileSystemUtils.deleteRecursively(temporary);
            extract(packed, temporary);
            Files.move(temporary, installation);
        }
        return installation;
    }

    /** Commons Compress's Expander is not used, as it drops links and execute bits. */
    private static void extract(byte[] packed, Path target) throws IOException {
        try (var tar = new TarArchiveInputStream(new XZCompressorInputStream(new ByteArrayInputStream(packed)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = entry.resolveIn(target);
                Files.createDirectories(entry.isDirectory() ? file : requireNonNull(file.getParent()));
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (!entry.isDirectory()) {
                    Files.copy(tar, file);
                    Files.setAttribute(file, "unix:mode", entry.getMode());
                }
            }
        }
    }
}
