package dev.barid.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.bench.rig.CitusCluster;
import dev.barid.infra.db.DatabaseLogin;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A database of its own on a Citus cluster. The coordinator reaches each worker through a cable that a test can cut. */
public final class ShardedDatabase implements AutoCloseable {
    public final DatabaseLogin login;
    public final List<Cable> cables = new ArrayList<>();

    private final CitusCluster citus;
    private final String name;

    /** It is plain PostgreSQL until {@link #addWorkers}. */
    public ShardedDatabase(CitusCluster citus, String name) throws IOException {
        this.citus = citus;
        this.name = name;
        this.login = citus.create(name);
        for (int port : citus.workers()) {
            cables.add(new Cable(port));
        }
    }

    public void addWorkers() {
        citus.join(name, cables.stream().map(Cable::port).toList());
    }

    public JdbcTemplate coordinator() {
        return CitusCluster.connect(citus.coordinator(), name);
    }

    public JdbcTemplate worker(int index) {
        return CitusCluster.connect(citus.workers().get(index), name);
    }

    public void crashCoordinator() throws SQLException {
        crash(coordinator());
    }

    public void crashWorker(int index) throws SQLException {
        crash(worker(index));
    }

    /** When one of its processes is killed, a server ends all the others and recovers from its log. This one is the test's own. */
    private static void crash(JdbcTemplate server) throws SQLException {
        try (Connection own = server.getDataSource().getConnection()) {
            long pid = new JdbcTemplate(new SingleConnectionDataSource(own, true))
                    .queryForObject("SELECT pg_backend_pid()", Long.class);
            ProcessHandle.of(pid).orElseThrow().destroyForcibly();
        }
    }

    /** Takes the last worker out of the cluster, once its shards have moved to the others. */
    public void removeLastWorker() {
        onLastWorker("SELECT citus_drain_node(nodename, nodeport) FROM pg_dist_node WHERE nodeport = ?");
        // Citus drops the old copies later, and cannot once their worker has left.
        untilDone(() -> {
            coordinator().execute("CALL citus_cleanup_orphaned_resources()");
            assertThat(coordinator().queryForList("SELECT FROM pg_dist_cleanup"))
                    .isEmpty();
        });
        onLastWorker("SELECT citus_remove_node(nodename, nodeport) FROM pg_dist_node WHERE nodeport = ?");
    }

    /** Adds it again, and moves its share of the shards to it. */
    public void addLastWorker() {
        onLastWorker("SELECT citus_add_node('127.0.0.1', ?)");
        onLastWorker("SELECT citus_set_node_property('127.0.0.1', ?, 'shouldhaveshards', true)");
        onLastWorker("SELECT rebalance_table_shards(rebalance_strategy => 'by_shard_count') WHERE ? > 0");
    }

    private void onLastWorker(String sql) {
        untilDone(() ->
                coordinator().queryForList(sql, cables.get(cables.size() - 1).port()));
    }

    /** As an operator would, it tries again after a crash. */
    private static void untilDone(ThrowingRunnable step) {
        Awaitility.await()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofSeconds(1))
                .atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .untilAsserted(step);
    }

    @Override
    public void close() throws IOException {
        for (Cable cable : cables) {
            cable.close();
        }
        citus.drop(name);
    }
}
