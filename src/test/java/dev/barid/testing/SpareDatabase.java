package dev.barid.testing;

import dev.barid.infra.db.DatabaseLogin;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** An empty database on the shared hub's server, which costs far less than a server of its own. */
public final class SpareDatabase implements AutoCloseable {
    private final DatabaseLogin server = TestHub.shared().bean(DatabaseLogin.class);
    private final String name = "spare_" + UUID.randomUUID().toString().replace("-", "");

    public final DatabaseLogin login =
            new DatabaseLogin(server.url().replaceFirst("[^/]+$", name), server.username(), server.password());
    public final JdbcClient jdbc = jdbcOf(login);

    public SpareDatabase() {
        jdbcOf(server).sql("CREATE DATABASE " + name).update();
    }

    public static JdbcClient jdbcOf(DatabaseLogin login) {
        return JdbcClient.create(new DriverManagerDataSource(
                login.url(), login.username(), login.password().value()));
    }

    @Override
    public void close() {
        jdbcOf(server).sql("DROP DATABASE " + name + " WITH (FORCE)").update();
    }
}
