package dev.barid.platform.embedded;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Home;
import dev.barid.platform.Loopback;
import dev.barid.platform.Secret;
import dev.barid.platform.database.DatabaseLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.util.FileSystemUtils;

/** A real PostgreSQL in the home's data folder: on loopback, with a password, and with {@code fsync} on. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
    private static final String USER = "barid";
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(5);

    private final Path server;
    private final Path cluster;
    private final Secret password;
    private final PostgresPrograms programs;
    private final int port = Loopback.freePort();
    private final ScheduledExecutorService watchdog =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("postgres-watchdog-"));

    private EmbeddedPostgres(Home home) throws IOException {
        Path folder = Files.createDirectories(home.data().resolve("postgres"));
        this.server = folder.toRealPath().resolve("server");
        this.cluster = server.resolve("cluster");
        this.password = home.secret("database-password");
        this.programs = new PostgresPrograms(folder, server);
    }

    public static EmbeddedPostgres start(Home home) {
        try {
            var postgres = new EmbeddedPostgres(home);
            postgres.createClusterOnce();
            // A hub that was killed leaves its server running.
            postgres.stop();
            postgres.launch();
            var unused = postgres.watchdog.scheduleWithFixedDelay(
                    postgres::restartIfDead, WATCH_INTERVAL.toSeconds(), WATCH_INTERVAL.toSeconds(), TimeUnit.SECONDS);
            return postgres;
        } catch (IOException e) {
            throw new CannotStart("The embedded PostgreSQL did not start: " + e.getMessage());
        }
    }

    public DatabaseLogin login() {
        return new DatabaseLogin("jdbc:postgresql://" + Loopback.HOST + ":" + port + "/postgres", USER, password);
    }

    private void createClusterOnce() throws IOException {
        if (Files.exists(cluster)) {
            return;
        }
        Path draft = server.resolve("cluster.new");
        FileSystemUtils.deleteRecursively(draft);
        Path passwordFile = Files.writeString(server.resolve("password"), password.value());
        try {
            programs.handOver(passwordFile);
            programs.run(
                    "initdb",
                    "--pgdata=" + draft,
                    "--username=" + USER,
                    "--pwfile=" + passwordFile,
                    "--auth=scram-sha-256",
                    "--encoding=UTF8",
                    "--locale=C",
                    "--data-checksums");
        } finally {
            Files.delete(passwordFile);
        }
        Files.move(draft, cluster);
    }

    private void launch() throws IOException {
        Optional<ProcessHandle> holder = processInPidFile();
        if (holder.isPresent() && !isOurServer(holder.get())) {
            // The id has passed to another process, or the home is a copy. PostgreSQL would take it for a live server.
            Files.delete(pidFile());
        }
        Path log = server.resolve("postgres.log");
        String options = "-c listen_addresses=" + Loopback.HOST + " -c port=" + port + " -c unix_socket_directories=''"
                + " -c shared_buffers=256MB -c max_wal_size=4GB -c jit=off -c autovacuum_naptime=10s -c log_checkpoints=off"
                + " -c max_locks_per_transaction=2048";
        try {
            programs.run(
                    "pg_ctl",
                    "start",
                    "--pgdata=" + cluster,
                    "--log=" + log,
                    "--wait",
                    "--timeout=300",
                    "--silent",
                    "-o",
                    options);
        } catch (IOException e) {
            throw new IOException("see " + log + " (" + e.getMessage() + ")", e);
        }
    }

    private void stop() throws IOException {
        if (isRunning()) {
            programs.run("pg_ctl", "stop", "--pgdata=" + cluster, "--mode=fast", "--wait", "--timeout=300", "--silent");
        }
    }

    private synchronized void restartIfDead() {
        try {
            if (!watchdog.isShutdown() && !isRunning()) {
                LOG.warn("The embedded PostgreSQL has died; starting it again");
                launch();
            }
        } catch (IOException e) {
            LOG.error("The embedded PostgreSQL did not start: {}", e.getMessage());
        }
    }

    private boolean isRunning() throws IOException {
        return processInPidFile().filter(this::isOurServer).isPresent();
    }

    private boolean isOurServer(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains(cluster.toString());
    }

    private Optional<ProcessHandle> processInPidFile() throws IOException {
        if (Files.notExists(pidFile())) {
            return Optional.empty();
        }
        return Files.readAllLines(pidFile()).stream()
                .findFirst()
                .map(Long::parseLong)
                .flatMap(ProcessHandle::of);
    }

    private Path pidFile() {
        return cluster.resolve("postmaster.pid");
    }

    @Override
    public synchronized void close() throws IOException {
        watchdog.shutdown();
        stop();
    }
}
