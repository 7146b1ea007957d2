package dev.barid.infra.embedded;

import dev.barid.infra.Disk;
import dev.barid.infra.Home;
import dev.barid.infra.Loopback;
import dev.barid.infra.db.DatabaseLogin;
import java.io.IOException;

/**
 * A new, empty database beside a home's own, which stays untouched and may be broken. It takes that one's place whole,
 * or not at all. The caller holds the home's lock.
 */
public final class StagingDatabase implements AutoCloseable {
    private final PostgresFolder server;
    private final PostgresBinaries binaries;
    private final int port = Loopback.freePort();
    private boolean closed;

    private StagingDatabase(PostgresFolder server) throws IOException {
        this.server = server;
        this.binaries = server.binaries();
    }

    public static StagingDatabase create(Home home) throws IOException {
        PostgresFolder server = PostgresFolder.createdIn(home);
        var draft = new StagingDatabase(server);
        server.finishOrUndoRestore(draft.binaries);
        server.staging().create(draft.binaries, server.password());
        server.staging().launch(draft.binaries, draft.port);
        return draft;
    }

    public DatabaseLogin login() {
        return PostgresCluster.loginAt(port, server.password());
    }

    public synchronized void promote() throws IOException {
        server.staging().stop(binaries);
        Disk.moveDurably(server.staging().folder(), server.promoted().folder());
    }

    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            server.finishOrUndoRestore(binaries);
        }
    }
}
