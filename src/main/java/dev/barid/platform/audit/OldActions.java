package dev.barid.platform.audit;

import dev.barid.platform.database.Columns;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class OldActions {

    private final JdbcClient jdbc;

    OldActions(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void remove(List<UUID> ids) {
        jdbc.sql("DELETE FROM operator_action WHERE id = ANY(:ids)")
                .param("ids", Columns.ids(ids))
                .update();
    }
}
