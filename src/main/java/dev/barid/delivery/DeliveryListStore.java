package dev.barid.delivery;

import dev.barid.catalog.Channel;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.input.Page;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists and counts a notification's deliveries. Each statement reads both the pending ones and history, so none is missed. */
@Component
public class DeliveryListStore {
    /** How many of a campaign's deliveries one statement looks through. */
    private static final int STRETCH = 100_000;

    private final JdbcClient jdbc;
    private final DeliveryStore store;

    DeliveryListStore(JdbcClient jdbc, DeliveryStore store) {
        this.jdbc = jdbc;
        this.store = store;
    }

    /** Looks through a bounded number, so a page of a rare state may be short although more follow. */
    public Page<Delivery> ofNotification(UUID notificationId, Set<DeliveryState> states, Page.Request page) {
        Optional<UUID> end = states.size() == DeliveryState.values().length
                ? Optional.empty()
                : endOfStretch(notificationId, page.after());
        Page<UUID> ids = page.pageOf(
                jdbc.sql(
                                """
                                WITH written AS MATERIALIZED (
                                    SELECT id FROM delivery_history WHERE %1$s AND state <> 'PLANNED' ORDER BY id LIMIT :limit)
                                SELECT id FROM written
                                UNION ALL (
                                    -- A full page bounds the search, as finished deliveries that wait for a timer are in work too.
                                    SELECT id FROM pending_delivery WHERE %1$s
                                      AND id <= coalesce((SELECT id FROM written ORDER BY id OFFSET :limit - 1), :end)
                                    ORDER BY id LIMIT :limit)
                                ORDER BY id LIMIT :limit
                                """.formatted(
                                                "notification_id = :notification AND id > :after AND id <= :end AND state = ANY(:states)"))
                        .param("notification", notificationId)
                        .param("after", page.after())
                        .param("end", end.orElse(Ids.MAX))
                        .param("limit", page.rowsToRead())
                        .param("states", states.stream().map(Enum::name).toArray(String[]::new))
                        .query(Row.mapper(row -> row.id("id")))
                        .list(),
                id -> id);
        return new Page<>(
                store.read(ids.data()).stream()
                        .filter(delivery -> states.contains(delivery.state))
                        .toList(),
                ids.nextCursor() == null ? end.orElse(null) : ids.nextCursor());
    }

    /** The {@link DeliveryPlan#row} of each delivery that was sent, or still may be. */
    public BitSet rowsNotStopped(UUID notificationId) {
        var rows = new BitSet();
        Optional<UUID> after = Optional.of(Ids.MIN);
        while (after.isPresent()) {
            Optional<UUID> end = endOfStretch(notificationId, after.get());
            jdbc.sql("""
                            SELECT source_row FROM delivery_history WHERE %1$s AND state NOT IN ('SUPPRESSED', 'EXPIRED')
                            UNION ALL SELECT source_row FROM pending_delivery WHERE %1$s
                            """.formatted("notification_id = :notification AND id > :after AND id <= :end"))
                    .param("notification", notificationId)
                    .param("after", after.get())
                    .param("end", end.orElse(Ids.MAX))
                    .query(Row.mapper(row -> row.integer("source_row")))
                    .list()
                    .forEach(rows::set);
            after = end;
        }
        return rows;
    }

    /** Empty if fewer are left, both in history and in the queue. */
    private Optional<UUID> endOfStretch(UUID notificationId, UUID after) {
        return jdbc.sql("""
                        (SELECT id FROM first_outcome WHERE notification_id = %1$s)
                        UNION ALL (SELECT id FROM work WHERE group_id = %1$s) ORDER BY id LIMIT 1
                        """.formatted(":notification AND id > :after ORDER BY id OFFSET :stretch LIMIT 1"))
                .param("notification", notificationId)
                .param("after", after)
                .param("stretch", STRETCH)
                .query(Row.mapper(row -> row.id("id")))
                .optional();
    }

    /** Bounded by the size of a request. A campaign has {@link CampaignCounters}. */
    List<DeliveryCount> count(UUID notificationId) {
        return jdbc.sql("""
                        SELECT channel, state, maybe_sent, has_message_id, count(*) FROM (
                            SELECT channel, state, maybe_sent, provider_message_id IS NOT NULL AS has_message_id
                            FROM delivery_history WHERE notification_id = :id AND id >= :earliest AND state <> 'PLANNED'
                            UNION ALL SELECT channel, state, false, false FROM pending_delivery WHERE notification_id = :id) AS each
                        GROUP BY 1, 2, 3, 4
                        """)
                .param("id", notificationId)
                // A node whose clock is behind can date a delivery before its notification.
                .param("earliest", Ids.lowerBound(Ids.timeOf(notificationId).minus(Duration.ofDays(1))))
                .query(Row.mapper(row -> {
                    DeliveryState state = row.enumValue("state", DeliveryState.class);
                    CountedState stage =
                            CountedState.of(state, false, row.bool("maybe_sent"), row.bool("has_message_id"));
                    return new DeliveryCount(
                            row.enumValue("channel", Channel.class), state, stage.reach(), row.bigint("count"));
                }))
                .list();
    }
}
