package dev.barid.delivery;

import dev.barid.catalog.Channel;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.input.Page;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists and counts a notification's deliveries. Each statement reads both the pending ones and history, so none is missed. */
@Component
public class DeliveryListStore {
    private static final int IDS_PER_STATEMENT = 2_000;

    /** How many of a campaign's deliveries one page looks through. */
    private static final int IDS_PER_PAGE = 100_000;

    /** The state and the row of each of some deliveries. */
    private static final String CHOSEN = """
            (SELECT id, state, source_row FROM delivery_history
             WHERE id = ANY(:ids) AND id BETWEEN :first AND :last AND state <> 'PLANNED'
             UNION ALL SELECT id, state, source_row FROM pending_delivery WHERE id = ANY(:ids)) AS chosen
            """;

    private final JdbcClient jdbc;
    private final DeliveryStore store;
    private final DeliveryRangeStore ranges;

    DeliveryListStore(JdbcClient jdbc, DeliveryStore store, DeliveryRangeStore ranges) {
        this.ranges = ranges;
        this.jdbc = jdbc;
        this.store = store;
    }

    /** Looks through a bounded number, so a page of a rare state may be short although more follow. */
    public Page<Delivery> ofNotification(UUID notificationId, Set<DeliveryState> states, Page.Request page) {
        Page<UUID> ids = states.size() == DeliveryState.values().length
                ? page.pageOf(ranges.idsAfter(notificationId, page.after(), page.rowsToRead()), id -> id)
                : idsInStates(notificationId, states, page);
        return new Page<>(
                store.read(ids.data()).stream()
                        .filter(delivery -> states.contains(delivery.state))
                        .toList(),
                ids.nextCursor());
    }

    private Page<UUID> idsInStates(UUID notificationId, Set<DeliveryState> states, Page.Request page) {
        var found = new ArrayList<UUID>();
        UUID after = page.after();
        for (int seen = 0; seen < IDS_PER_PAGE; seen += IDS_PER_STATEMENT) {
            List<UUID> ids = ranges.idsAfter(notificationId, after, IDS_PER_STATEMENT);
            found.addAll(inStates(ids, states, page.rowsToRead() - found.size()));
            if (found.size() == page.rowsToRead() || ids.size() < IDS_PER_STATEMENT) {
                return page.pageOf(found, id -> id);
            }
            after = ids.get(ids.size() - 1);
        }
        return new Page<>(found, after);
    }

    private List<UUID> inStates(List<UUID> ids, Set<DeliveryState> states, int limit) {
        if (ids.isEmpty()) {
            return List.of();
        }
        return jdbc.sql("SELECT id FROM " + CHOSEN + "WHERE state = ANY(:states) ORDER BY id LIMIT :limit")
                .params(Partitions.idRangeParams(ids))
                .param("states", states.stream().map(Enum::name).toArray(String[]::new))
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }

    /** The {@link DeliveryPlan#row} of each delivery that was sent, or still may be. */
    public BitSet rowsNotStopped(UUID notificationId) {
        var rows = new BitSet();
        List<UUID> ids = ranges.idsAfter(notificationId, Ids.MIN, IDS_PER_STATEMENT);
        while (!ids.isEmpty()) {
            jdbc.sql("SELECT source_row FROM " + CHOSEN + "WHERE state NOT IN ('SUPPRESSED', 'EXPIRED')")
                    .params(Partitions.idRangeParams(ids))
                    .query(Row.mapper(row -> row.integer("source_row")))
                    .list()
                    .forEach(rows::set);
            ids = ranges.idsAfter(notificationId, ids.get(ids.size() - 1), IDS_PER_STATEMENT);
        }
        return rows;
    }

    /** Bounded by the size of a request. A campaign has {@link CampaignCounters}. */
    List<DeliveryCount> count(UUID notificationId) {
        return jdbc.sql("""
                        SELECT channel, state, maybe_sent, has_message_id, count(*) FROM (
                            SELECT channel, state, maybe_sent, provider_message_id IS NOT NULL AS has_message_id
                            FROM deliveries_of(:id) AS own, LATERAL (SELECT * FROM delivery_history WHERE id = own.id OFFSET 0) AS written
                            WHERE state <> 'PLANNED'
                            UNION ALL SELECT channel, state, false, false
                            FROM work_of(:id) AS own, LATERAL (SELECT * FROM pending_delivery WHERE id = own.id OFFSET 0) AS pending) AS each
                        GROUP BY 1, 2, 3, 4
                        """)
                .param("id", notificationId)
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
