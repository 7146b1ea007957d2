package dev.barid.platform.embedded;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Disk;
import dev.barid.platform.Home;
import dev.barid.platform.Loopback;
import dev.barid.platform.Secret;
import dev.barid.platform.database.DatabaseLogin;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** A real PostgreSQL in the home's data folder: on loopback, with a password, and with {@code fsync} on. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
    private static final Duration WATCH_INTERVAL = Duration.ofSeconds(5);

    private final Cluster cluster;
    private final Secret password;
    private final PostgresPrograms programs;
    private final int port = Loopback.freePort();
    private final ScheduledExecutorService watchdog =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("postgres-watchdog-"));

    private EmbeddedPostgres(ServerFolder server) throws IOException {
        this.cluster = server.inUse();
        this.password = server.password();
        this.programs = server.programs();
    }

    public static EmbeddedPostgres start(Home home) {
        try {
            ServerFolder server = ServerFolder.createdIn(home);
            var postgres = new EmbeddedPostgres(server);
            server.settle(postgres.programs);
            postgres.launch();
            return postgres;
        } catch (IOException e) {
            throw new CannotStart("The embedded PostgreSQL did not start: " + Disk.inWords(e));
        }
    }

    public static boolean existsIn(Home home) {
        try {
            var server = new ServerFolder(home);
            return server.inUse().exists() || server.adopted().exists();
        } catch (IOException e) {
            throw new CannotStart("Cannot read the database: " + Disk.inWords(e));
        }
    }

    public DatabaseLogin login() {
        return Cluster.loginAt(port, password);
    }

    private void launch() throws IOException {
        if (!cluster.exists()) {
            cluster.create(programs, password);
        }
        // A hub that was killed leaves its server running.
        cluster.stop(programs);
        cluster.launch(programs, port);
        var unused = watchdog.scheduleWithFixedDelay(
                this::restartIfDead, WATCH_INTERVAL.toSeconds(), WATCH_INTERVAL.toSeconds(), TimeUnit.SECONDS);
    }

    private synchronized void restartIfDead() {
        try {
            if (!watchdog.isShutdown() && !cluster.isRunning()) {
                LOG.warn("The embedded PostgreSQL has died; starting it again");
                cluster.launch(programs, port);
            }
        } catch (IOException e) {
            LOG.error("The embedded PostgreSQL did not start: {}", e.getMessage());
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (!watchdog.isShutdown()) {
            watchdog.shutdown();
            cluster.stop(programs);
        }
    }
}
