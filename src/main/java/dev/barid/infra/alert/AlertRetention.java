package dev.barid.infra.alert;

import dev.barid.infra.db.Row;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** An alert is one row for each kind and subject, so the table is small. */
@Component
public class AlertRetention {

    private final JdbcClient jdbc;

    AlertRetention(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void removeLastRaisedBefore(Instant time) {
        jdbc.sql("DELETE FROM alert WHERE last_at < ?")
                .param(Row.timestamp(time))
                .update();
    }
}
