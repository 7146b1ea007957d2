package dev.barid.infra.audit;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Records which operator changed what, and when. */
@Component
public class AuditLog {
    /** @param subject ids, names and counts, and never an address or a message */
    public record Entry(UUID id, Instant at, String operator, String action, String subject) {}

    private final JdbcClient jdbc;
    private final Clock clock;

    AuditLog(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    public void record(String operator, String action, String subject) {
        jdbc.sql("INSERT INTO operator_action VALUES (?, ?, ?, ?)")
                .params(Ids.at(clock.instant()), operator, action, subject)
                .update();
    }

    public void remove(List<UUID> ids) {
        jdbc.sql("DELETE FROM operator_action WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }

    /** Lists entries, newest first. */
    public List<Entry> listBefore(UUID id, int limit) {
        return jdbc.sql("SELECT * FROM operator_action WHERE id < ? ORDER BY id DESC LIMIT ?")
                .params(id, limit)
                .query(Row.mapper(row -> new Entry(
                        row.id("id"),
                        Ids.timeOf(row.id("id")),
                        row.text("operator"),
                        row.text("action"),
                        row.text("subject"))))
                .list();
    }
}
