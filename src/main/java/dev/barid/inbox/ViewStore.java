package dev.barid.inbox;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.platform.memory.Batches;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads inboxes. Each view is one statement, so its messages, its count and its version agree. */
@Component
class ViewStore {
    /** The count stops here, so that it costs little however large the inbox. */
    private static final int MOST_COUNTED = 1_000;

    record Head(long version, long erasedVersion, int unreadCount) {}

    record Stored(
            UUID deliveryId,
            long position,
            long version,
            Sealed wording,
            Instant createdAt,
            @Nullable Instant readAt,
            boolean archived) {
        InboxMessage open(Vault vault) {
            return new InboxMessage(
                    deliveryId, position, vault.open(deliveryId, wording, Wording.class), createdAt, readAt, archived);
        }
    }

    record View(Head head, List<Stored> messages) {}

    /** How far a stream has come. */
    record Bookmark(Owner owner, long seen) {}

    private record Line(Head head, Optional<Stored> message) {}

    private final JdbcClient jdbc;

    ViewStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Newest first. */
    View page(Owner owner, boolean archived, long beforePosition, int limit) {
        return viewOf(jdbc.sql("""
                SELECT head.*, message.*
                FROM (SELECT coalesce(max(version), 0) AS head_version, coalesce(max(erased_version), 0) AS erased_version,
                             (SELECT count(*) FROM (
                                 SELECT FROM inbox_message WHERE owner = :owner AND read_at IS NULL AND NOT archived
                                 ORDER BY position LIMIT :mostCounted) AS counted) AS unread_count
                      FROM inbox WHERE owner = :owner) AS head
                LEFT JOIN (
                    SELECT * FROM inbox_message WHERE owner = :owner AND archived = :archived AND position < :before
                    ORDER BY position DESC LIMIT :limit) AS message ON true
                ORDER BY message.position DESC
                """)
                .param("owner", owner.hash())
                .param("archived", archived)
                .param("before", beforePosition)
                .param("limit", limit)
                .param("mostCounted", MOST_COUNTED)
                .query(Row.mapper(ViewStore::line))
                .list());
    }

    /**
     * For each bookmark whose inbox is at another version, the first messages that have changed since. Once they fill a
     * batch, the remaining bookmarks are left for the next call.
     */
    Map<Bookmark, View> changesSince(List<Bookmark> bookmarks, int limit) {
        var views = new HashMap<Bookmark, View>();
        jdbc
                .sql("""
                WITH change AS (
                SELECT bookmark.number, head.*, unread.*, message.*, coalesce(sum(octet_length(message.content)) OVER (
                    ORDER BY bookmark.number RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0) AS bytes_before
                FROM unnest(:owners::text[], :seen::bigint[]) WITH ORDINALITY AS bookmark (owner, seen, number)
                CROSS JOIN LATERAL (
                    SELECT coalesce(max(version), 0) AS head_version, coalesce(max(erased_version), 0) AS erased_version
                    FROM inbox WHERE owner = bookmark.owner) AS head
                CROSS JOIN LATERAL (
                    SELECT count(*) AS unread_count FROM (
                        SELECT FROM inbox_message
                        WHERE head_version <> seen AND owner = bookmark.owner AND read_at IS NULL AND NOT archived
                        ORDER BY position LIMIT :mostCounted) AS counted) AS unread
                LEFT JOIN LATERAL (
                    SELECT * FROM inbox_message
                    WHERE seen >= erased_version AND owner = bookmark.owner AND version > seen
                    ORDER BY version LIMIT :limit) AS message ON true
                WHERE head_version <> seen)
                SELECT * FROM change WHERE bytes_before < :mostBytes ORDER BY version
                """)
                .params(Columns.of(bookmarks)
                        .add("owners", bookmark -> bookmark.owner().hash())
                        .add("seen", Bookmark::seen)
                        .arrays())
                .param("mostBytes", Batches.STORED_BYTES)
                .param("limit", limit)
                .param("mostCounted", MOST_COUNTED)
                .query(Row.mapper(row -> Map.entry(bookmarks.get(row.integer("number") - 1), line(row))))
                .list()
                .stream()
                .collect(groupingBy(Map.Entry::getKey))
                .forEach((bookmark, lines) -> views.put(
                        bookmark, viewOf(lines.stream().map(Map.Entry::getValue).toList())));
        return views;
    }

    private static View viewOf(List<Line> lines) {
        return new View(
                lines.get(0).head(),
                lines.stream().flatMap(line -> line.message().stream()).toList());
    }

    private static Line line(Row row) throws SQLException {
        var head = new Head(row.number("head_version"), row.number("erased_version"), row.integer("unread_count"));
        UUID id = row.idOrNull("delivery_id");
        if (id == null) {
            return new Line(head, Optional.empty());
        }
        var message = new Stored(
                id,
                row.number("position"),
                row.number("version"),
                row.sealed("content"),
                row.instant("created_at"),
                row.instantOrNull("read_at"),
                row.flag("archived"));
        return new Line(head, Optional.of(message));
    }
}
