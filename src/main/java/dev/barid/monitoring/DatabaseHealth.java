package dev.barid.monitoring;

import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Whether this node can write to the database, which is all that accepting work needs. */
@Component("databaseHealthIndicator")
class DatabaseHealth implements HealthIndicator {
    private final Database database;
    private final JdbcClient jdbc;

    DatabaseHealth(Database database, JdbcClient jdbc) {
        this.database = database;
        this.jdbc = jdbc;
    }

    /** Uses the heartbeat's connection pool, so that a node whose other pools are busy is still ready. */
    @Override
    public Health health() {
        try {
            boolean readOnly = database.using(
                    Pool.CAPACITY,
                    () -> jdbc.sql("SELECT current_setting('transaction_read_only')::boolean")
                            .query(Boolean.class)
                            .single());
            return readOnly
                    ? Health.down().withDetail("reason", "takes no writes").build()
                    : Health.up().build();
        } catch (DataAccessException unreachable) {
            return Health.down().withDetail("reason", "does not answer").build();
        }
    }
}
