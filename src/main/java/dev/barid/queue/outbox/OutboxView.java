package dev.barid.queue.outbox;

import dev.barid.infra.db.Row;
import dev.barid.queue.OutboxQueue;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Shows what waits in the outbox, and takes nothing. */
@Component
public class OutboxView {
    private final JdbcClient jdbc;

    OutboxView(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** In their order, between two ids. */
    public List<UUID> pendingIds(List<OutboxQueue> queues, String tenant, UUID after, UUID before, int limit) {
        return jdbc.sql("""
                        SELECT subject FROM outbox
                        WHERE queue = ANY(:queues) AND tenant = :tenant AND subject > :after AND subject < :before
                        ORDER BY subject LIMIT :limit
                        """)
                .param("queues", queues.stream().map(OutboxQueue::name).toArray(String[]::new))
                .param("tenant", tenant)
                .param("after", after)
                .param("before", before)
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("subject")))
                .list();
    }
}
