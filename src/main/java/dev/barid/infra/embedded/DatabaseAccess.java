package dev.barid.infra.embedded;

import dev.barid.infra.Home;
import dev.barid.infra.LockFile;
import dev.barid.infra.StartupException;
import dev.barid.infra.db.DatabaseLogin;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** Gives a command the embedded database: the running hub's server, or else one started just for the command. */
public record DatabaseAccess(DatabaseLogin login, Closeable onClose) implements AutoCloseable {
    public static DatabaseAccess open(Home home) throws IOException {
        if (!EmbeddedPostgres.existsIn(home)) {
            throw new StartupException(home.root() + " has no database yet.");
        }
        Optional<LockFile> lock = home.tryLock();
        return lock.isPresent() ? startServer(home, lock.get()) : useRunningServer(home);
    }

    private static DatabaseAccess startServer(Home home, LockFile lock) {
        try {
            EmbeddedPostgres postgres = EmbeddedPostgres.start(home);
            return new DatabaseAccess(postgres.login(), () -> {
                try (lock) {
                    postgres.close();
                }
            });
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private static DatabaseAccess useRunningServer(Home home) throws IOException {
        var folder = new PostgresFolder(home);
        int port = folder.current()
                .port()
                .orElseThrow(() -> new StartupException(
                        "The database in " + home.root() + " is being started, stopped or restored. Try again."));
        return new DatabaseAccess(PostgresCluster.loginAt(port, folder.password()), () -> {});
    }

    @Override
    public void close() throws IOException {
        onClose.close();
    }
}
