package dev.barid.channel.inbox;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Counts the unread messages of many inboxes in one statement. */
@Component
class UnreadCountStore {
    /** How many of an inbox's last changed messages are searched for the one that was sent with a push. */
    private static final int MAX_SEARCHED = 100;

    /** @param withMessage whether an inbox message was sent with the push, and so counts even before it is stored */
    record Badge(UUID push, UUID notification, InboxOwner owner, boolean withMessage) {}

    private final JdbcClient jdbc;

    UnreadCountStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** By push. Deliveries that were made together lie in one range of ids. */
    Map<UUID, Integer> count(List<Badge> badges) {
        return jdbc.sql("""
                SELECT push, least(:maxUnread,
                    (SELECT count(*) FROM (
                        SELECT FROM inbox_message WHERE owner = badge.owner AND read_at IS NULL AND NOT archived
                        ORDER BY position LIMIT :maxUnread) AS unread)
                    + (with_message AND NOT EXISTS (
                        SELECT FROM (SELECT first_id, last_id FROM delivery_range
                                     WHERE notification_id = badge.notification AND last_id >= badge.push
                                     ORDER BY last_id LIMIT 1) AS together,
                                    (SELECT delivery_id FROM inbox_message WHERE owner = badge.owner
                                     ORDER BY version DESC LIMIT :maxSearched) AS latest
                        WHERE delivery_id BETWEEN first_id AND last_id))::int)::int AS unread_count
                FROM unnest(:pushes::uuid[], :notifications::uuid[], :owners::text[], :withMessages::boolean[])
                    AS badge (push, notification, owner, with_message)
                """)
                .params(SqlArrays.of(badges)
                        .addIds("pushes", Badge::push)
                        .addIds("notifications", Badge::notification)
                        .add("owners", badge -> badge.owner().hash())
                        .add("withMessages", Badge::withMessage))
                .param("maxUnread", InboxViewStore.MAX_UNREAD_COUNT)
                .param("maxSearched", MAX_SEARCHED)
                .query(Row.toMap(row -> row.id("push"), row -> row.integer("unread_count")));
    }
}
