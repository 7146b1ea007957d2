package dev.barid.bench.rig;

import dev.barid.infra.Home;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** The embedded PostgreSQL, with its usual settings. */
final class EmbeddedBenchDatabase extends BenchDatabase {
    private final EmbeddedPostgres server;
    private final JdbcTemplate admin;

    private EmbeddedBenchDatabase(Home home) {
        this.server = EmbeddedPostgres.start(home);
        this.admin = connectTo(server.login());
    }

    static EmbeddedBenchDatabase start(Home home, boolean profiled) throws IOException {
        if (profiled) {
            try (var first = new EmbeddedBenchDatabase(home)) {
                first.admin.execute("ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements");
                first.admin.execute("CREATE SCHEMA profile; CREATE EXTENSION pg_stat_statements SCHEMA profile");
            }
        }
        return new EmbeddedBenchDatabase(home);
    }

    @Override
    public DatabaseLogin login() {
        DatabaseLogin first = server.login();
        return new DatabaseLogin(first.url().replaceFirst("[^/]+$", HUB), first.username(), first.password());
    }

    @Override
    List<JdbcTemplate> servers() {
        return List.of(admin);
    }

    @Override
    void clear() {
        restore("template0");
    }

    @Override
    boolean saveAs(String copy) {
        admin.execute("CREATE DATABASE " + copy + " TEMPLATE " + HUB + " STRATEGY FILE_COPY");
        return true;
    }

    @Override
    void restore(String copy) {
        admin.execute("DROP DATABASE IF EXISTS " + HUB + " WITH (FORCE)");
        admin.execute("CREATE DATABASE " + HUB + " TEMPLATE " + copy + " STRATEGY FILE_COPY");
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
