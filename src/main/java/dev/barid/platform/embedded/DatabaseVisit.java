package dev.barid.platform.embedded;

import dev.barid.platform.CannotStart;
import dev.barid.platform.FileLease;
import dev.barid.platform.Home;
import dev.barid.platform.database.DatabaseLogin;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** A command's way to a home's database: the running hub's server, or else one that is started for the occasion. */
public record DatabaseVisit(DatabaseLogin login, Closeable end) implements AutoCloseable {
    public static DatabaseVisit to(Home home) throws IOException {
        if (!EmbeddedPostgres.existsIn(home)) {
            throw new CannotStart(home.root() + " has no database yet.");
        }
        Optional<FileLease> lock = home.tryLock();
        return lock.isPresent() ? starting(home, lock.get()) : joining(home);
    }

    private static DatabaseVisit starting(Home home, FileLease lock) {
        try {
            EmbeddedPostgres postgres = EmbeddedPostgres.start(home);
            return new DatabaseVisit(postgres.login(), () -> {
                try (lock) {
                    postgres.close();
                }
            });
        } catch (RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    private static DatabaseVisit joining(Home home) throws IOException {
        var server = new ServerFolder(home);
        int port = server.inUse()
                .port()
                .orElseThrow(() -> new CannotStart(
                        "The database in " + home.root() + " is being started, stopped or restored. Try again."));
        return new DatabaseVisit(Cluster.loginAt(port, server.password()), () -> {});
    }

    @Override
    public void close() throws IOException {
        end.close();
    }
}
