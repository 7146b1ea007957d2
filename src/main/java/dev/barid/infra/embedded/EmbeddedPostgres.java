package dev.barid.infra.embedded;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.barid.infra.Disk;
import dev.barid.infra.Home;
import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.infra.StartupException;
import dev.barid.infra.db.DatabaseLogin;
import java.io.IOException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** A real PostgreSQL in the home's data folder: on loopback, with a password, and with {@code fsync} on. */
public final class EmbeddedPostgres implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EmbeddedPostgres.class);
    private static final int WATCH_SECONDS = 5;

    private final PostgresCluster cluster;
    private final Secret password;
    private final PostgresBinaries binaries;
    private final int port;
    private final ScheduledExecutorService watchdog =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("postgres-watchdog-"));

    private EmbeddedPostgres(PostgresFolder folder) throws IOException {
        this.cluster = folder.current();
        this.password = folder.password();
        this.binaries = folder.binaries();
        folder.finishOrUndoRestore(binaries);
        if (!cluster.exists()) {
            cluster.create(binaries, password);
        }
        // A hub that was killed leaves its server running.
        cluster.stop(binaries);
        // Chosen last, as any program may take a free port during the seconds of a first start.
        this.port = Loopback.freePort();
        cluster.launch(binaries, port);
        var unused = watchdog.scheduleWithFixedDelay(this::restartIfDead, WATCH_SECONDS, WATCH_SECONDS, SECONDS);
    }

    public static EmbeddedPostgres start(Home home) {
        try {
            return new EmbeddedPostgres(PostgresFolder.createdIn(home));
        } catch (IOException e) {
            throw new StartupException("The embedded PostgreSQL did not start: " + Disk.describe(e));
        }
    }

    public static boolean existsIn(Home home) {
        try {
            var folder = new PostgresFolder(home);
            return folder.current().exists() || folder.promoted().exists();
        } catch (IOException e) {
            throw new StartupException("Cannot read the database: " + Disk.describe(e));
        }
    }

    public DatabaseLogin login() {
        return PostgresCluster.loginAt(port, password);
    }

    private synchronized void restartIfDead() {
        try {
            if (!watchdog.isShutdown() && !cluster.isRunning()) {
                LOG.warn("The embedded PostgreSQL has died; starting it again");
                cluster.launch(binaries, port);
            }
        } catch (IOException e) {
            LOG.error("The embedded PostgreSQL did not start: {}", e.getMessage());
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (!watchdog.isShutdown()) {
            watchdog.shutdown();
            cluster.stop(binaries);
        }
    }
}
