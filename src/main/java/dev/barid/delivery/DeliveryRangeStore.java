package dev.barid.delivery;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Channel;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Which deliveries a notification has, as ranges of consecutive ids. A campaign needs about one row for a thousand
 * deliveries, where an index by notification would cost the queue and history an entry for each.
 */
@Component
public class DeliveryRangeStore {
    /** @param members never empty */
    private record Range(List<Delivery> members) {
        NotificationHeader header() {
            return members.get(0).plan().header();
        }

        UUID last() {
            return members.get(members.size() - 1).id();
        }

        String channels() {
            return members.stream()
                    .map(each -> each.plan().channel())
                    .distinct()
                    .map(Channel::toString)
                    .collect(joining(" "));
        }
    }

    private final JdbcClient jdbc;
    private final TypeSnapshotStore snapshots;

    DeliveryRangeStore(JdbcClient jdbc, TypeSnapshotStore snapshots) {
        this.snapshots = snapshots;
        this.jdbc = jdbc;
    }

    /** In the transaction that inserts these deliveries. */
    void add(List<Delivery> fresh) {
        jdbc.sql("""
                        INSERT INTO delivery_range (tenant, notification_id, first_id, last_id, type, traffic_class, channels)
                        SELECT * FROM unnest(:tenants::text[], :notifications::uuid[], :firsts::uuid[], :lasts::uuid[],
                                             :types::text[], :classes::text[], :channels::text[])
                        """)
                .params(SqlArrays.of(rangesOf(fresh))
                        .add("tenants", range -> range.header().tenant())
                        .addIds("notifications", range -> range.header().notificationId())
                        .addIds("firsts", range -> range.members().get(0).id())
                        .addIds("lasts", Range::last)
                        .add(
                                "types",
                                range -> snapshots.of(range.header()).rules().type())
                        .add("classes", range -> range.header().trafficClass())
                        .add("channels", Range::channels))
                .update();
    }

    /** No other id can lie between two consecutive ones, so ranges never overlap. */
    private static List<Range> rangesOf(List<Delivery> deliveries) {
        var ranges = new ArrayList<Range>();
        Range open = null;
        for (Delivery delivery : deliveries) {
            UUID notification = delivery.plan().header().notificationId();
            if (open == null
                    || !open.header().notificationId().equals(notification)
                    || !Ids.follows(open.last(), delivery.id())) {
                open = new Range(new ArrayList<>());
                ranges.add(open);
            }
            open.members().add(delivery);
        }
        return ranges;
    }

    /** The ids of those that have work, newest first. */
    public List<UUID> withWork(UUID notificationId, boolean onlyCalls, UUID before, int limit) {
        return jdbc.sql("""
                        SELECT id FROM delivery_range, LATERAL (
                            SELECT id FROM work WHERE id BETWEEN first_id AND last_id AND id < :before
                              AND (route IS NOT NULL OR NOT :onlyCalls) OFFSET 0) AS own
                        WHERE notification_id = :notification AND last_id <= coalesce(
                            (SELECT last_id FROM delivery_range WHERE notification_id = :notification AND last_id >= :before
                             ORDER BY last_id LIMIT 1), :before)
                        ORDER BY last_id DESC, id DESC LIMIT :limit
                        """)
                .param("notification", notificationId)
                .param("onlyCalls", onlyCalls)
                .param("before", before)
                .param("limit", limit)
                .query(Row.mapper(row -> row.id("id")))
                .list();
    }
}
