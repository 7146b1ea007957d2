package dev.barid.bench.rig;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.Secret;
import dev.barid.infra.db.DatabaseLogin;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A Citus cluster that was started by hand on this machine, for the bench and the tests. They log in as {@code postgres},
 * with {@code PGPASSWORD} if that is set, and use only databases that they create.
 *
 * @param ports the coordinator's, and then the workers'
 */
public record CitusCluster(List<Integer> ports) {
    private static final String HOST = "127.0.0.1";

    public int coordinator() {
        return ports.get(0);
    }

    public List<Integer> workers() {
        return ports.subList(1, ports.size());
    }

    public static DatabaseLogin loginAt(int port, String database) {
        return new DatabaseLogin(
                "jdbc:postgresql://" + HOST + ":" + port + "/" + database,
                "postgres",
                new Secret(requireNonNullElse(System.getenv("PGPASSWORD"), "postgres")));
    }

    public static JdbcTemplate connect(int port, String database) {
        return BenchDatabase.connectTo(loginAt(port, database));
    }

    /** Makes an empty database on every server, in place of any of that name. It has no extension yet. */
    @CanIgnoreReturnValue
    public DatabaseLogin create(String database) {
        drop(database);
        ports.forEach(port -> connect(port, "postgres").execute("CREATE DATABASE " + database));
        return loginAt(coordinator(), database);
    }

    /** @param workerPorts at which the coordinator reaches its workers, which may be those of proxies */
    public void join(String database, List<Integer> workerPorts) {
        ports.forEach(port -> connect(port, database).execute("CREATE EXTENSION citus"));
        JdbcTemplate coordinator = connect(coordinator(), database);
        coordinator.queryForList("SELECT citus_set_coordinator_host(?, ?)", HOST, coordinator());
        workerPorts.forEach(port -> coordinator.queryForList("SELECT citus_add_node(?, ?)", HOST, port));
    }

    public void drop(String database) {
        ports.forEach(
                port -> connect(port, "postgres").execute("DROP DATABASE IF EXISTS " + database + " WITH (FORCE)"));
    }
}
