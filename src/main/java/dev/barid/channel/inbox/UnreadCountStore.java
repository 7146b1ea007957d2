package dev.barid.channel.inbox;

import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.util.HashMap;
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

    /** @param latest those of the last changed messages that are new enough to have been sent with one of the pushes */
    private record Unread(int count, List<UUID> latest) {}

    private record Range(UUID first, UUID last) {
        boolean holds(UUID id) {
            return Ids.ORDER.compare(first, id) <= 0 && Ids.ORDER.compare(id, last) <= 0;
        }
    }

    private final JdbcClient jdbc;

    UnreadCountStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** By push. */
    Map<UUID, Integer> count(List<Badge> badges) {
        Map<UUID, Range> ranges = rangesOf(badges);
        Map<String, Unread> inboxes = jdbc.sql("""
                SELECT owner, count, latest FROM inbox,
                LATERAL (SELECT count(*) FROM (
                    SELECT FROM inbox_message WHERE owner = inbox.owner AND read_at IS NULL AND NOT archived
                    ORDER BY position LIMIT :maxUnread) AS counted) AS unread,
                LATERAL (SELECT array_agg(delivery_id) FILTER (WHERE delivery_id >= :earliest) AS latest FROM (
                    SELECT delivery_id FROM inbox_message WHERE owner = inbox.owner
                    ORDER BY version DESC LIMIT :maxSearched) AS searched) AS recent
                WHERE owner = ANY(:owners)
                """)
                .params(SqlArrays.of(badges)
                        .add("owners", badge -> badge.owner().hash()))
                .param(
                        "earliest",
                        ranges.values().stream()
                                .map(Range::first)
                                .min(Ids.ORDER)
                                .orElse(Ids.MAX))
                .param("maxUnread", InboxViewStore.MAX_UNREAD_COUNT)
                .param("maxSearched", MAX_SEARCHED)
                .query(Row.toMap(row -> row.text("owner"), row -> new Unread(row.integer("count"), row.ids("latest"))));
        var counts = new HashMap<UUID, Integer>();
        for (Badge badge : badges) {
            Unread inbox = inboxes.getOrDefault(badge.owner().hash(), new Unread(0, List.of()));
            Range together = ranges.get(badge.push());
            boolean isStored = together != null && inbox.latest().stream().anyMatch(together::holds);
            int count = inbox.count() + (badge.withMessage() && !isStored ? 1 : 0);
            counts.put(badge.push(), Math.min(count, InboxViewStore.MAX_UNREAD_COUNT));
        }
        return counts;
    }

    /** By push. Deliveries that were made together lie in one range of ids. */
    private Map<UUID, Range> rangesOf(List<Badge> badges) {
        return jdbc.sql("""
                SELECT push, first_id, last_id FROM unnest(:pushes::uuid[], :notifications::uuid[]) AS badge (push, notification),
                LATERAL (SELECT first_id, last_id FROM delivery_range WHERE notification_id = notification AND last_id >= push
                         ORDER BY last_id LIMIT 1) AS together
                """)
                .params(SqlArrays.of(badges).addIds("pushes", Badge::push).addIds("notifications", Badge::notification))
                .query(Row.toMap(row -> row.id("push"), row -> new Range(row.id("first_id"), row.id("last_id"))));
    }
}
