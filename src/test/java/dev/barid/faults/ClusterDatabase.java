package dev.barid.faults;

import dev.barid.bench.rig.CitusCluster;
import dev.barid.infra.Home;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.testing.ShardedDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The database under the nodes: one embedded server, or a coordinator and its workers. */
interface ClusterDatabase extends AutoCloseable {

    DatabaseLogin login();

    /** It is back within seconds, once it has recovered. */
    void kill() throws Exception;

    @Override
    void close() throws IOException;

    record Embedded(Home home, EmbeddedPostgres server) implements ClusterDatabase {
        static Embedded in(Path folder) throws IOException {
            var home = new Home(Files.createDirectories(folder));
            return new Embedded(home, EmbeddedPostgres.start(home));
        }

        @Override
        public DatabaseLogin login() {
            return server.login();
        }

        @Override
        public void kill() throws IOException {
            Path pidFile = home.data().resolve("postgres/server/cluster/postmaster.pid");
            ProcessHandle postmaster = ProcessHandle.of(
                            Long.parseLong(Files.readAllLines(pidFile).get(0)))
                    .orElseThrow();
            List<ProcessHandle> backends = postmaster.descendants().toList();
            postmaster.destroyForcibly();
            backends.forEach(ProcessHandle::destroyForcibly);
        }

        @Override
        public void close() throws IOException {
            server.close();
        }
    }

    record Sharded(ShardedDatabase shards) implements ClusterDatabase {
        static Sharded on(CitusCluster citus) throws IOException {
            var shards = new ShardedDatabase(citus, "barid_faults");
            shards.addWorkers();
            return new Sharded(shards);
        }

        @Override
        public DatabaseLogin login() {
            return shards.login;
        }

        @Override
        public void kill() throws Exception {
            shards.crashCoordinator();
        }

        @Override
        public void close() throws IOException {
            shards.close();
        }
    }
}
