package dev.barid.platform.embedded;

import dev.barid.platform.Disk;
import dev.barid.platform.Home;
import dev.barid.platform.Loopback;
import dev.barid.platform.database.DatabaseLogin;
import java.io.IOException;

/**
 * A new, empty database beside a home's own, which stays untouched and may be broken. It takes that one's place whole,
 * or not at all. The caller holds the home's lock.
 */
public final class DraftDatabase implements AutoCloseable {
    private final ServerFolder server;
    private final PostgresPrograms programs;
    private final int port = Loopback.freePort();
    private boolean closed;

    private DraftDatabase(ServerFolder server) throws IOException {
        this.server = server;
        this.programs = server.programs();
    }

    public static DraftDatabase in(Home home) throws IOException {
        ServerFolder server = ServerFolder.createdIn(home);
        var draft = new DraftDatabase(server);
        server.settle(draft.programs);
        server.draft().create(draft.programs, server.password());
        server.draft().launch(draft.programs, draft.port);
        return draft;
    }

    public DatabaseLogin login() {
        return Cluster.loginAt(port, server.password());
    }

    public synchronized void adopt() throws IOException {
        server.draft().stop(programs);
        Disk.publish(server.draft().folder(), server.adopted().folder());
    }

    @Override
    public synchronized void close() throws IOException {
        if (!closed) {
            closed = true;
            server.settle(programs);
        }
    }
}
