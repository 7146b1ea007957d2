package dev.barid.delivery;

import static dev.barid.notification.model.DeliveryIdStore.IDS_PER_STATEMENT;
import static java.util.function.Predicate.not;

import dev.barid.catalog.Channel;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.input.Page;
import dev.barid.notification.model.DeliveryIdStore;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists and counts a notification's deliveries. It reads pending work before history, so none that moves is missed. */
@Component
public class DeliveryListStore {
    /** How many of a campaign's deliveries one page looks through. */
    private static final int IDS_PER_PAGE = 100_000;

    private static final Set<DeliveryState> NOT_STOPPED =
            EnumSet.complementOf(EnumSet.of(DeliveryState.SUPPRESSED, DeliveryState.EXPIRED));

    private final JdbcClient jdbc;
    private final DeliveryStore store;
    private final DeliveryIdStore deliveryIds;
    private final Shards shards;

    DeliveryListStore(JdbcClient jdbc, DeliveryStore store, DeliveryIdStore deliveryIds, Shards shards) {
        this.jdbc = jdbc;
        this.store = store;
        this.deliveryIds = deliveryIds;
        this.shards = shards;
    }

    /** Looks through a bounded number, so a page of a rare state may be short although more follow. */
    public Page<Delivery> ofNotification(UUID notificationId, Set<DeliveryState> states, Page.Request page) {
        Page<UUID> ids = idsInStates(notificationId, states, page);
        return new Page<>(
                store.read(ids.data()).stream()
                        .filter(delivery -> states.contains(delivery.state))
                        .toList(),
                ids.nextCursor());
    }

    private Page<UUID> idsInStates(UUID notificationId, Set<DeliveryState> states, Page.Request page) {
        var found = new ArrayList<UUID>();
        UUID after = page.after();
        // With no filter, the first statement reads no more than the page.
        for (int seen = 0, limit = page.rowsToRead(); seen < IDS_PER_PAGE; seen += limit, limit = IDS_PER_STATEMENT) {
            List<UUID> ids = deliveryIds.idsAfter(notificationId, after, limit);
            found.addAll(rowsInStates(ids, states).keySet());
            if (found.size() >= page.rowsToRead() || ids.size() < limit) {
                return page.pageOf(found, id -> id);
            }
            after = ids.get(ids.size() - 1);
        }
        return new Page<>(found, after);
    }

    /** The {@link DeliveryPlan#row} of each, in the order of their ids. */
    private Map<UUID, Integer> rowsInStates(List<UUID> ids, Set<DeliveryState> states) {
        var rows = new TreeMap<UUID, Integer>(Ids.ORDER);
        if (!ids.isEmpty()) {
            rows.putAll(rowsIn("pending_delivery WHERE", ids, states));
            shards.awaitCommits(ids);
            rows.putAll(rowsIn("delivery_history WHERE state <> 'PLANNED' AND", ids, states));
        }
        return rows;
    }

    private Map<UUID, Integer> rowsIn(String source, List<UUID> ids, Set<DeliveryState> states) {
        return jdbc.sql("SELECT id, source_row FROM " + source
                        + " id = ANY(:ids) AND id BETWEEN :first AND :last AND state = ANY(:states)")
                .params(Partitions.idRangeParams(ids))
                .param("states", states.stream().map(Enum::name).toArray(String[]::new))
                .query(Row.toMap(row -> row.id("id"), row -> row.integer("source_row")));
    }

    /** The {@link DeliveryPlan#row} of each delivery that was sent, or still may be. */
    public BitSet rowsNotStopped(UUID notificationId) {
        var rows = new BitSet();
        List<UUID> ids = deliveryIds.idsAfter(notificationId, Ids.MIN, IDS_PER_STATEMENT);
        while (!ids.isEmpty()) {
            rowsInStates(ids, NOT_STOPPED).values().forEach(rows::set);
            ids = deliveryIds.idsAfter(notificationId, ids.get(ids.size() - 1), IDS_PER_STATEMENT);
        }
        return rows;
    }

    /** Bounded by the size of a request. A campaign has {@link CampaignCounters}. */
    List<DeliveryCount> count(UUID notificationId) {
        record Kind(Channel channel, DeliveryState state, CountedState.Reach reach) {}
        var counts = new LinkedHashMap<Kind, Long>();
        var seen = new HashSet<UUID>();
        // A failure commits with its fallback, which the next round then finds.
        for (List<UUID> ids = unseen(notificationId, seen); !ids.isEmpty(); ids = unseen(notificationId, seen)) {
            seen.addAll(ids);
            for (Delivery each : store.read(ids)) {
                CountedState stage =
                        CountedState.of(each.state, false, each.tries.maybeSent(), each.providerMessageId != null);
                counts.merge(new Kind(each.plan().channel(), each.state, stage.reach()), 1L, Long::sum);
            }
        }
        return counts.entrySet().stream()
                .map(each -> new DeliveryCount(
                        each.getKey().channel(),
                        each.getKey().state(),
                        each.getKey().reach(),
                        each.getValue()))
                .toList();
    }

    private List<UUID> unseen(UUID notificationId, Set<UUID> seen) {
        return deliveryIds.idsAfter(notificationId, Ids.MIN, seen.size() + IDS_PER_STATEMENT).stream()
                .filter(not(seen::contains))
                .toList();
    }
}
