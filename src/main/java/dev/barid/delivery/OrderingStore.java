package dev.barid.delivery;

import static java.util.stream.Collectors.toSet;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** A line holds the unsent deliveries of an {@code ordered} type to one person on one channel, in the order made. */
@Component
class OrderingStore {
    private final JdbcClient jdbc;

    OrderingStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    Set<UUID> behindOthers(List<Delivery> deliveries) {
        List<Delivery> inLine = deliveries.stream()
                .filter(delivery -> delivery.plan().line() != null)
                .toList();
        if (inLine.isEmpty()) {
            return Set.of();
        }
        Set<UUID> heads =
                heads(inLine.stream().map(delivery -> delivery.plan().line()).collect(toSet()));
        return inLine.stream()
                .map(Delivery::id)
                .filter(id -> !heads.contains(id))
                .collect(toSet());
    }

    Set<UUID> heads(Collection<UUID> lines) {
        return jdbc.sql("""
                SELECT head.id FROM unnest(:lines::uuid[]) AS wanted, LATERAL (
                    SELECT id FROM delivery WHERE line = wanted AND state IN ('PLANNED', 'QUEUED', 'SENDING') ORDER BY place LIMIT 1) AS head
                """)
                .param("lines", SqlArrays.ids(lines))
                .query(Row.mapper(row -> row.id("id")))
                .set();
    }
}
