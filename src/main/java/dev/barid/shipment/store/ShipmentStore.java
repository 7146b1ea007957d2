package dev.barid.shipment.store;

import dev.barid.infra.db.Row;
import dev.barid.queue.DeadLetters;
import dev.barid.shipment.model.Registration;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Searches for shipments. Searches return ids, as {@link ParcelStore} loads a shipment only with its parcel. */
@Component
public class ShipmentStore {
    /** A null component matches every shipment. */
    public record Filter(
            String tenant,
            Set<Registration> registrations,
            @Nullable String orderId,
            @Nullable String number) {}

    private final JdbcClient jdbc;

    ShipmentStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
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

    /** Lists shipments in id order. Each kind of filter starts from its own index. */
    public List<UUID> list(Filter filter, UUID after, int limit) {
        String candidates = filter.number() != null
                ? "(SELECT * FROM shipment WHERE parcel_id = ANY(ARRAY(SELECT id FROM parcel WHERE number = :number)) OFFSET 0)"
                : filter.orderId() != null
                        ? "(SELECT * FROM shipment WHERE tenant = :tenant AND order_id = :order OFFSET 0)"
                        : """
                        unnest(:registrations::text[]) AS wanted, LATERAL (
                            SELECT * FROM shipment WHERE tenant = :tenant AND registration = wanted AND id > :after
                            ORDER BY registration, id LIMIT :limit)""";
        return ids(jdbc.sql("SELECT id FROM " + candidates + """
                 AS shipment
                WHERE tenant = :tenant AND registration = ANY(:registrations::text[]) AND id > :after AND (:order::text IS NULL OR order_id = :order)
                ORDER BY id LIMIT :limit
                """)
                .param("tenant", filter.tenant())
                .param(
                        "registrations",
                        filter.registrations().stream().map(Enum::name).toArray(String[]::new))
                .param("order", filter.orderId(), Types.VARCHAR)
                .param("number", filter.number(), Types.VARCHAR)
                .param("after", after)
                .param("limit", limit));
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
