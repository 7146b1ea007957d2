package dev.barid.infra.embedded;

import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.infra.db.DatabaseLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.springframework.util.FileSystemUtils;

/** One data folder of PostgreSQL, and the server that may be running on it. */
record PostgresCluster(Path folder) {
    private static final String USER = "barid";
    private static final int PORT_LINE = 3;

    static DatabaseLogin loginAt(int port, Secret password) {
        return new DatabaseLogin("jdbc:postgresql://" + Loopback.HOST + ":" + port + "/postgres", USER, password);
    }

    boolean exists() {
        return Files.exists(folder);
    }

    void create(PostgresBinaries binaries, Secret password) throws IOException {
        Path temporary = folder.resolveSibling("cluster.new");
        FileSystemUtils.deleteRecursively(temporary);
        Path passwordFile = Files.writeString(folder.resolveSibling("password"), password.value());
        try {
            binaries.makeReadable(passwordFile);
            binaries.run(
                    "initdb",
                    "--pgdata=" + temporary,
                    "--username=" + USER,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--data-checksums");
        } finally {
            Files.delete(passwordFile);
        }
        Files.move(temporary, folder);
    }

    void launch(PostgresBinaries binaries, int port) throws IOException {
        Optional<ProcessHandle> holder = processInPidFile();
        if (holder.isPresent() && !isOurServer(holder.get())) {
            // The pid is another process's, or the home is a copy. PostgreSQL would think that a server is running.
            Files.delete(pidFile());
        }
        Path log = folder.resolveSibling("postgres.log");
        String options = "-c listen_addresses=" + Loopback.HOST + " -c port=" + port + " -c unix_socket_directories=''"
                + " -c shared_buffers=256MB -c max_wal_size=4GB -c jit=off -c autovacuum_naptime=10s -c log_checkpoints=off"
                + " -c max_locks_per_transaction=2048";
        try {
            pgCtl(binaries, "start", "--log=" + log, "-o", options);
        } catch (IOException e) {
            throw new IOException("see " + log + " (" + e.getMessage() + ")", e);
        }
    }

    void stop(PostgresBinaries binaries) throws IOException {
        if (isRunning()) {
            pgCtl(binaries, "stop", "--mode=fast");
        }
    }

    private void pgCtl(PostgresBinaries binaries, String... action) throws IOException {
        binaries.run("pg_ctl", ArrayUtils.addAll(action, "--pgdata=" + folder, "--wait", "--timeout=300", "--silent"));
    }

    void delete(PostgresBinaries binaries) throws IOException {
        stop(binaries);
        FileSystemUtils.deleteRecursively(folder);
    }

    boolean isRunning() throws IOException {
        return processInPidFile().filter(this::isOurServer).isPresent();
    }

    /** Returns empty unless a server is running. */
    Optional<Integer> port() throws IOException {
        return isRunning() ? pidLines().stream().skip(PORT_LINE).findFirst().map(Integer::valueOf) : Optional.empty();
    }

    private boolean isOurServer(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains(folder.toString());
    }

    private Optional<ProcessHandle> processInPidFile() throws IOException {
        return pidLines().stream()
                .findFirst()
                .filter(line -> line.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .flatMap(ProcessHandle::of);
    }

    private List<String> pidLines() throws IOException {
        try {
            return Files.readAllLines(pidFile());
        } catch (NoSuchFileException stopped) {
            return List.of();
        }
    }

    private Path pidFile() {
        return folder.resolve("postmaster.pid");
    }
}
