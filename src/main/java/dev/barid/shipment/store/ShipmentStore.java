package dev.barid.shipment.store;

import dev.barid.infra.db.Row;
import dev.barid.queue.DeadLetters;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Searches for shipments. Searches return ids, as {@link ParcelStore} loads a shipment only with its parcel. */
@Component
public class ShipmentStore {
    /** A null component matches every shipment. */
    public record Filter(
            ShipmentListingStore.Selection selection,
            @Nullable String orderId,
            @Nullable String number,
            @Nullable String userId) {}

    private static final String IS_SELECTED = """
            (:unselective OR EXISTS (SELECT FROM %s, LATERAL (SELECT * FROM shipment_listing WHERE id = shipment.id OFFSET 0) AS listing
                                     WHERE status = ANY(:statuses::text[]) AND %s))
            """.formatted(ShipmentListingStore.TENANTS, ShipmentListingStore.MATCHES);

    private final JdbcClient jdbc;
    private final ShipmentListingStore listings;

    ShipmentStore(JdbcClient jdbc, ShipmentListingStore listings) {
        this.jdbc = jdbc;
        this.listings = listings;
    }

    /** Call this first in a transaction, so that all of its reads see the same instant. */
    public void beginSnapshotRead() {
        jdbc.sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").update();
    }

    /** Returns a shipment's tracking number, or empty if the tenant has no such shipment. */
    public Optional<String> numberOf(String tenant, UUID id) {
        return jdbc.sql(
                        "SELECT (SELECT number FROM parcel WHERE id = parcel_id) FROM shipment WHERE id = ? AND tenant || '' = ?")
                .params(id, tenant)
                .query(Row.mapper(row -> row.text("number")))
                .optional();
    }

    /** Lists one tenant's shipments. Each kind of filter starts from its own index, the narrowest first. */
    public List<ShipmentListingStore.Entry> list(Filter filter, UUID after, int limit) {
        String candidates;
        String order = "id";
        if (filter.number() != null) {
            candidates =
                    "(SELECT * FROM shipment WHERE parcel_id = ANY(ARRAY(SELECT id FROM parcel WHERE number = :number)) OFFSET 0)";
        } else if (filter.orderId() != null) {
            candidates = "(SELECT * FROM shipment WHERE tenant = :tenant AND order_id = :order OFFSET 0)";
        } else if (filter.userId() != null) {
            order = "user_id, id";
            candidates =
                    "(SELECT * FROM shipment WHERE user_id <= :user AND (user_id, id) > (:user, :after) ORDER BY user_id, id OFFSET 0)";
        } else if (filter.selection().isIndexed()) {
            return listings.after(filter.selection(), after, limit);
        } else {
            // With equality, the planner may walk the primary key through all shipments.
            candidates = """
                    unnest(:registrations::text[]) AS wanted, LATERAL (
                        SELECT * FROM shipment
                        WHERE tenant = :tenant AND registration <= wanted AND (registration, id) > (wanted, :after) AND %s
                        ORDER BY registration, id LIMIT :limit)""".formatted(IS_SELECTED);
        }
        String sql = """
                SELECT id FROM %s AS shipment
                WHERE tenant = :tenant AND registration = ANY(:registrations::text[]) AND id > :after AND %s
                  AND (:order::text IS NULL OR order_id = :order) AND (:user::text IS NULL OR user_id = :user)
                ORDER BY %s LIMIT :limit
                """.formatted(candidates, IS_SELECTED, order);
        return listings.bind(sql, filter.selection(), after, limit)
                .param("tenant", filter.selection().tenants().iterator().next())
                .param(
                        "unselective",
                        !filter.selection().isIndexed() && filter.selection().late() == null)
                .param("order", filter.orderId(), Types.VARCHAR)
                .param("number", filter.number(), Types.VARCHAR)
                .param("user", filter.userId(), Types.VARCHAR)
                .query(Row.mapper(row -> new ShipmentListingStore.Entry(row.id("id"), row.id("id"))))
                .list();
    }

    public List<UUID> deadLetters(DeadLetters.Filter filter, UUID after, int limit) {
        return ids(filter.bindTo(jdbc.sql("""
                SELECT shipment.id FROM shipment,
                    LATERAL (SELECT account, reason, traffic_class FROM parcel WHERE id = parcel_id OFFSET 0) AS parcel
                WHERE registration = 'DEAD_LETTER' AND shipment.id > :after
                  AND (cardinality(:ids) = 0 OR shipment.id = ANY(:ids))
                  AND (:tenant::text IS NULL OR tenant = :tenant)
                  AND (:lane::text IS NULL OR 'tracking.' || parcel.traffic_class = :lane)
                  AND (:account::text IS NULL OR account = :account)
                  AND (:reason::text IS NULL OR reason = :reason)
                ORDER BY shipment.id LIMIT :limit
                """)).param("after", after).param("limit", limit));
    }

    private static List<UUID> ids(JdbcClient.StatementSpec statement) {
        return statement.query(Row.mapper(row -> row.id("id"))).list();
    }
}
