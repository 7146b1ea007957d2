package dev.barid.infra.embedded;

import dev.barid.infra.Disk;
import dev.barid.infra.Home;
import dev.barid.infra.Loopback;
import dev.barid.infra.db.DatabaseLogin;
import java.io.IOException;

/**
 * An empty database to restore into. The home's database, which may be broken, stays untouched until this one replaces
 * it completely. The caller must hold the home's lock.
 */
public final class StagingDatabase implements AutoCloseable {
    private final PostgresFolder folder;
    private final PostgresBinaries binaries;
    private final int port = Loopback.freePort();
    private boolean closed;

    private StagingDatabase(PostgresFolder folder) throws IOException {
        this.folder = folder;
        this.binaries = folder.binaries();
        folder.finishOrUndoRestore(binaries);
        folder.staging().create(binaries, folder.password());
        folder.staging().launch(binaries, port);
    }

    public static StagingDatabase create(Home home) throws IOException {
        return new StagingDatabase(PostgresFolder.createdIn(home));
    }

    public DatabaseLogin login() {
        return PostgresCluster.loginAt(port, folder.password());
    }

    public synchronized void promote() throws IOException {
        folder.staging().stop(binaries);
        Disk.moveDurably(folder.staging().folder(), folder.promoted().folder());
    }

    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            folder.finishOrUndoRestore(binaries);
        }
    }
}
