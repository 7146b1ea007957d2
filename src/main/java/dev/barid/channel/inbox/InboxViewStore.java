package dev.barid.channel.inbox;

import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.infra.memory.Batches;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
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
class InboxViewStore {
    /** The count stops here, so that it costs little however large the inbox. */
    static final int MAX_UNREAD_COUNT = 1_000;

    /** @param erasedVersion the version at which messages were last deleted; a stream cannot replay from before it */
    record Head(long version, long erasedVersion, long revokedVersion, int unreadCount) {}

    record StoredMessage(
            UUID deliveryId,
            long position,
            long version,
            Encrypted content,
            Instant createdAt,
            @Nullable Instant readAt,
            boolean archived) {
        InboxMessage decrypt(FieldEncryptor encryptor) {
            InboxContent plain = encryptor.decrypt(deliveryId, content, InboxContent.class);
            return new InboxMessage(deliveryId, position, plain, createdAt, readAt, archived);
        }
    }

    record View(Head head, List<StoredMessage> messages) {}

    /** The last version of an inbox that a stream has sent. */
    record Cursor(InboxOwner owner, long seen) {}

    private record ResultRow(Head head, Optional<StoredMessage> message) {}

    private final JdbcClient jdbc;
    private final InboxStore store;

    InboxViewStore(JdbcClient jdbc, InboxStore store) {
        this.jdbc = jdbc;
        this.store = store;
    }

    /** Newest first. */
    View page(InboxOwner owner, InboxFilter filter, long beforePosition, int limit) {
        return viewOf(jdbc.sql("""
                SELECT head.*, message.*
                FROM (SELECT coalesce(max(version), 0) AS head_version, coalesce(max(erased_version), 0) AS erased_version,
                             coalesce(max(revoked_version), 0) AS revoked_version,
                             (SELECT count(*) FROM (
                                 SELECT FROM inbox_message WHERE owner = :owner AND read_at IS NULL AND NOT archived
                                 ORDER BY position LIMIT :maxUnread) AS counted) AS unread_count
                      FROM inbox WHERE owner = :owner) AS head
                LEFT JOIN (
                    SELECT * FROM inbox_message WHERE owner = :owner AND %s AND position < :before
                    ORDER BY position DESC LIMIT :limit) AS message ON true
                ORDER BY message.position DESC
                """.formatted(conditionOf(filter)))
                .param("owner", owner.hash())
                .param("before", beforePosition)
                .param("limit", limit)
                .param("maxUnread", MAX_UNREAD_COUNT)
                .query(Row.mapper(InboxViewStore::readRow))
                .list());
    }

    /** Written out and not bound, so that the unread messages are read from their partial index. */
    private static String conditionOf(InboxFilter filter) {
        return switch (filter) {
            case CURRENT -> "archived = false";
            case UNREAD -> "read_at IS NULL AND NOT archived";
            case ARCHIVED -> "archived = true";
        };
    }

    /**
     * Returns the first changed messages for each cursor whose inbox is at another version. Once the messages fill a
     * batch, the remaining cursors are left for the next call.
     */
    Map<Cursor, View> changesSince(List<Cursor> cursors, int limit) {
        Map<String, Long> versions =
                store.versionsOf(cursors.stream().map(Cursor::owner).toList());
        var views = new HashMap<Cursor, View>();
        var behind = new ArrayList<Cursor>();
        for (Cursor cursor : cursors) {
            Long version = versions.get(cursor.owner().hash());
            if (version == null && cursor.seen() != 0) {
                views.put(cursor, new View(new Head(0, 0, 0, 0), List.of()));
            } else if (version != null && version != cursor.seen()) {
                behind.add(cursor);
            }
        }
        if (!behind.isEmpty()) {
            rowsSince(behind, limit).forEach((cursor, rows) -> views.put(cursor, viewOf(rows)));
        }
        return views;
    }

    private Map<Cursor, List<ResultRow>> rowsSince(List<Cursor> cursors, int limit) {
        return jdbc.sql("""
                WITH change AS MATERIALIZED (
                    SELECT number, inbox.version AS head_version, erased_version, revoked_version, unread.*, message.*
                    FROM inbox JOIN unnest(:owners::text[], :seen::bigint[]) WITH ORDINALITY AS stream (owner, seen, number)
                        ON stream.owner = inbox.owner
                    CROSS JOIN LATERAL (
                        SELECT count(*) AS unread_count FROM (
                            SELECT FROM inbox_message WHERE owner = inbox.owner AND read_at IS NULL AND NOT archived
                            ORDER BY position LIMIT :maxUnread) AS counted) AS unread
                    LEFT JOIN LATERAL (
                        SELECT * FROM inbox_message WHERE owner = inbox.owner AND seen >= erased_version AND version > seen
                        ORDER BY version LIMIT :limit) AS message ON true
                    WHERE inbox.owner = ANY(:owners::text[]))
                SELECT * FROM (
                    SELECT *, coalesce(sum(octet_length(content)) OVER (
                        ORDER BY number RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0) AS bytes_before
                    FROM change) AS sized
                WHERE bytes_before < :maxBytes ORDER BY version
                """)
                .params(SqlArrays.of(cursors)
                        .add("owners", cursor -> cursor.owner().hash())
                        .add("seen", Cursor::seen))
                .param("maxBytes", Batches.MAX_STORED_BYTES)
                .param("limit", limit)
                .param("maxUnread", MAX_UNREAD_COUNT)
                .query(Row.toGroups(row -> cursors.get(row.integer("number") - 1), InboxViewStore::readRow));
    }

    private static View viewOf(List<ResultRow> rows) {
        return new View(
                rows.get(0).head(),
                rows.stream().flatMap(row -> row.message().stream()).toList());
    }

    private static ResultRow readRow(Row row) throws SQLException {
        var head = new Head(
                row.bigint("head_version"),
                row.bigint("erased_version"),
                row.bigint("revoked_version"),
                row.integer("unread_count"));
        UUID id = row.idOrNull("delivery_id");
        if (id == null) {
            return new ResultRow(head, Optional.empty());
        }
        var message = new StoredMessage(
                id,
                row.bigint("position"),
                row.bigint("version"),
                row.encrypted("content"),
                row.instant("created_at"),
                row.instantOrNull("read_at"),
                row.bool("archived"));
        return new ResultRow(head, Optional.of(message));
    }
}
