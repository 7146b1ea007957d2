package dev.barid.platform.alert;

import dev.barid.platform.database.Row;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** An alert is one row for each kind and subject, so the table is small. */
@Component
public class OldAlerts {

    private final JdbcClient jdbc;

    OldAlerts(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void removeQuietSince(Instant time) {
        jdbc.sql("DELETE FROM alert WHERE last_at < ?")
                .param(Row.timestamp(time))
                .update();
    }
}
