package dev.barid.platform.embedded;

import dev.barid.platform.Disk;
import dev.barid.platform.Home;
import dev.barid.platform.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A home's clusters: the one in use, and a restored one on its way to replacing it. */
final class ServerFolder {
    private final Home home;
    private final Path postgres;
    private final Path server;

    ServerFolder(Home home) throws IOException {
        Path folder = home.data().resolve("postgres");
        this.home = home;
        this.postgres = folder;
        this.server = (Files.exists(folder) ? folder.toRealPath() : folder).resolve("server");
    }

    static ServerFolder createdIn(Home home) throws IOException {
        Files.createDirectories(home.data().resolve("postgres"));
        return new ServerFolder(home);
    }

    PostgresPrograms programs() throws IOException {
        return new PostgresPrograms(postgres, server);
    }

    Secret password() {
        return home.secret("database-password");
    }

    Cluster inUse() {
        return new Cluster(server.resolve("cluster"));
    }

    Cluster draft() {
        return new Cluster(server.resolve("restoring"));
    }

    /** A draft under this name is whole. The rename is a restore's commit. */
    Cluster adopted() {
        return new Cluster(server.resolve("restored"));
    }

    /** Finishes a restore that has committed, and undoes one that has not. */
    void settle(PostgresPrograms programs) throws IOException {
        draft().delete(programs);
        if (adopted().exists()) {
            inUse().delete(programs);
            Disk.publish(adopted().folder(), inUse().folder());
        }
    }
}
