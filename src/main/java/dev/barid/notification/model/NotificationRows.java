package dev.barid.notification.model;

import static java.util.function.Predicate.not;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.db.SqlArrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads notifications wherever they are. History is asked only for those that have moved there, so sending never needs it. */
@Component
class NotificationRows {
    private final JdbcClient jdbc;
    private final Shards shards;

    NotificationRows(JdbcClient jdbc, Shards shards) {
        this.jdbc = jdbc;
        this.shards = shards;
    }

    /** Besides the columns, each row has {@code id}, and its table's name as {@code stored_in}. */
    <T> Map<UUID, T> read(Collection<UUID> ids, String columns, Row.Reader<T> reader) {
        Map<UUID, T> found = readIn("notification", ids, columns, reader);
        List<UUID> others = ids.stream().filter(not(found::containsKey)).toList();
        if (!others.isEmpty()) {
            shards.awaitCommits(others);
            found.putAll(readIn("past_notification", others, columns, reader));
        }
        return found;
    }

    /** Those of these that have moved to history, or are nowhere. */
    List<UUID> notCurrent(Collection<UUID> ids) {
        Map<UUID, Boolean> current = readIn("notification", ids, "campaign", row -> true);
        return ids.stream().filter(not(current::containsKey)).toList();
    }

    private <T> Map<UUID, T> readIn(String table, Collection<UUID> ids, String columns, Row.Reader<T> reader) {
        return jdbc.sql("SELECT id, '%1$s' AS stored_in, %2$s FROM %1$s WHERE id = ANY(:ids)".formatted(table, columns))
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toMap(row -> row.id("id"), reader));
    }
}
