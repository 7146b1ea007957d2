package dev.barid.infra.audit;

import dev.barid.infra.db.SqlArrays;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class AuditLogRetention {

    private final JdbcClient jdbc;

    AuditLogRetention(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public void remove(List<UUID> ids) {
        jdbc.sql("DELETE FROM operator_action WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }
}
