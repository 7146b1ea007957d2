package dev.barid.delivery.feed;

import static java.util.stream.Collectors.toSet;

import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Partitions;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Shards;
import dev.barid.infra.input.Page;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.Notification;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Lists deliveries, newest first. A page looks through a bounded number, and may be short although more follow. */
@Component
public class DeliveryFeedStore {
    private static final int IDS_PER_STATEMENT = 2_000;
    private static final int IDS_PER_PAGE = 20_000;
    private static final int READ_AT_ONCE = 200;

    private final JdbcClient jdbc;
    private final DeliveryCandidateStore candidates;
    private final DeliveryStore store;
    private final NotificationStore notifications;
    private final Shards shards;

    DeliveryFeedStore(
            JdbcClient jdbc,
            DeliveryCandidateStore candidates,
            DeliveryStore store,
            NotificationStore notifications,
            Shards shards) {
        this.jdbc = jdbc;
        this.candidates = candidates;
        this.store = store;
        this.notifications = notifications;
        this.shards = shards;
    }

    public Page<Delivery> newest(DeliveryFilter filter, Page.Request page) {
        Page<UUID> ids = idsOf(filter, page);
        return new Page<>(
                newestFirst(ids.data()).stream()
                        .filter(filter::matchesProgressOf)
                        .toList(),
                ids.nextCursor());
    }

    public void forEachOfUser(String tenant, String userId, Consumer<Delivery> action) {
        List<UUID> ids = candidates.allOfUser(userId);
        for (int from = 0; from < ids.size(); from += READ_AT_ONCE) {
            newestFirst(ids.subList(from, Math.min(from + READ_AT_ONCE, ids.size()))).stream()
                    .filter(delivery -> delivery.plan().header().tenant().equals(tenant))
                    .forEach(action);
        }
    }

    private List<Delivery> newestFirst(List<UUID> ids) {
        List<Delivery> found = new ArrayList<>(store.read(ids));
        Collections.reverse(found);
        return found;
    }

    private Page<UUID> idsOf(DeliveryFilter filter, Page.Request page) {
        var found = new ArrayList<UUID>();
        UUID before = page.before();
        // Most lists have no filter that leaves anything out, and then the first statement reads no more than the page.
        int limit = page.rowsToRead();
        for (int seen = 0; seen < IDS_PER_PAGE; seen += limit, limit = Math.min(4 * limit, IDS_PER_STATEMENT)) {
            DeliveryCandidateStore.Candidates next = candidates.newest(filter, before, limit);
            found.addAll(matching(filter, next.ids(), page.rowsToRead() - found.size()));
            UUID reached = next.reached();
            if (found.size() == page.rowsToRead() || reached == null) {
                return page.pageOf(found, id -> id);
            }
            before = reached;
        }
        return new Page<>(found, before);
    }

    private List<UUID> matching(DeliveryFilter filter, List<UUID> ids, int limit) {
        if (ids.isEmpty()) {
            return List.of();
        }
        var owners = new TreeMap<UUID, UUID>(Ids.ORDER.reversed());
        owners.putAll(ownersIn("pending_delivery WHERE", filter, ids));
        shards.awaitCommits(ids);
        owners.putAll(ownersIn("""
                delivery_history WHERE state <> 'PLANNED' AND :class IN ('', traffic_class)
                AND (:provider = '' OR account = :provider) AND (:reason = '' OR status_reason = :reason) AND
                """, filter, ids));
        if (filter.type() != null || filter.trafficClass() != null) {
            owners.values()
                    .retainAll(notifications.find(Set.copyOf(owners.values())).stream()
                            .filter(filter::matches)
                            .map(Notification::id)
                            .collect(toSet()));
        }
        return owners.keySet().stream().limit(limit).toList();
    }

    /** The notification of each delivery that matches, as far as its own row tells. */
    private Map<UUID, UUID> ownersIn(String source, DeliveryFilter filter, List<UUID> ids) {
        // The reason `delivery_unknown` follows from the time, and may be in no row.
        StatusReason storedReason = filter.reason() == StatusReason.DELIVERY_UNKNOWN ? null : filter.reason();
        return jdbc.sql("""
                        SELECT id, notification_id FROM %s id = ANY(:ids) AND id BETWEEN :first AND :last AND state = ANY(:states)
                          AND :tenant IN ('', tenant) AND :channel IN ('', channel) AND :notification IN ('', notification_id::text)
                        """.formatted(source))
                .params(Partitions.idRangeParams(ids))
                .param("tenant", Objects.toString(filter.tenant(), ""))
                .param("notification", Objects.toString(filter.notification(), ""))
                .param("class", Objects.toString(filter.trafficClass(), ""))
                .param("channel", Objects.toString(filter.channel(), ""))
                .param("states", filter.states().stream().map(Enum::name).toArray(String[]::new))
                .param("reason", Objects.toString(storedReason, ""))
                .param("provider", Objects.toString(filter.provider(), ""))
                .query(Row.toMap(row -> row.id("id"), row -> row.id("notification_id")));
    }
}
