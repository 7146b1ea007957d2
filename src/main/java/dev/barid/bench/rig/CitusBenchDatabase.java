package dev.barid.bench.rig;

import dev.barid.infra.db.DatabaseLogin;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** A database on a coordinator and its workers. To be profiled, the coordinator must load {@code pg_stat_statements}. */
final class CitusBenchDatabase extends BenchDatabase {
    private final CitusCluster cluster;

    CitusBenchDatabase(CitusCluster cluster) {
        this.cluster = cluster;
    }

    @Override
    public DatabaseLogin login() {
        return CitusCluster.loginAt(cluster.coordinator(), HUB);
    }

    @Override
    List<JdbcTemplate> servers() {
        return cluster.ports().stream()
                .map(port -> CitusCluster.connect(port, "postgres"))
                .toList();
    }

    @Override
    void clear() {
        cluster.create(HUB);
        cluster.join(HUB, cluster.workers());
    }

    /** Citus keeps a session in each of its databases, so none can be a template. */
    @Override
    boolean saveAs(String copy) {
        return false;
    }

    @Override
    void restore(String copy) {
        throw new IllegalStateException("No copy was kept as " + copy);
    }

    @Override
    List<String> takeStatements() {
        servers()
                .get(0)
                .execute(
                        "CREATE SCHEMA IF NOT EXISTS profile; CREATE EXTENSION IF NOT EXISTS pg_stat_statements SCHEMA profile");
        return super.takeStatements();
    }

    @Override
    public void close() {
        cluster.drop(HUB);
    }
}
