package dev.barid.shipment.store;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.queue.DeadLetters;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.ShipmentRows;
import java.sql.Types;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds and saves shipments. A shipment is loaded only with its parcel, so searches return a {@link Ref}. */
@Component
public class ShipmentStore {

    /** A shipment's id, with what is needed to load its parcel. */
    public record Ref(UUID shipment, String tenant, UUID parcel, String number) {}

    /** A null component matches every shipment. */
    public record Filter(
            String tenant,
            Set<Registration> registrations,
            @Nullable String orderId,
            @Nullable String number) {}

    private record InParcel(UUID parcel, Shipment shipment) {}

    private static final String SELECT_REFS =
            "SELECT shipment.id, tenant, parcel_id, (SELECT number FROM parcel WHERE id = parcel_id) ";

    private final JdbcClient jdbc;
    private final ShipmentRows rows;

    ShipmentStore(JdbcClient jdbc, ShipmentRows rows) {
        this.jdbc = jdbc;
        this.rows = rows;
    }

    /** Call this first in a transaction, so that all of its reads see the same instant. */
    public void beginSnapshotRead() {
        jdbc.sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").update();
    }

    /** Finds shipments of any tenant, newest first. */
    public List<Ref> withIds(List<UUID> ids) {
        return refs(jdbc.sql(SELECT_REFS + "FROM shipment WHERE id = ANY(:ids)").param("ids", SqlArrays.ids(ids)))
                .stream()
                .sorted(comparing(Ref::shipment).reversed())
                .toList();
    }

    public Optional<Ref> find(String tenant, UUID id) {
        return refs(jdbc.sql(SELECT_REFS + "FROM shipment WHERE id = ? AND tenant || '' = ?")
                        .params(id, tenant))
                .stream()
                .findFirst();
    }

    /** Lists shipments in id order. Each kind of filter starts from its own index. */
    public List<Ref> list(Filter filter, UUID after, int limit) {
        String candidates = filter.number() != null
                ? "(SELECT * FROM shipment WHERE parcel_id = ANY(ARRAY(SELECT id FROM parcel WHERE number = :number)) OFFSET 0)"
                : filter.orderId() != null
                        ? "(SELECT * FROM shipment WHERE tenant = :tenant AND order_id = :order OFFSET 0)"
                        : """
                        unnest(:registrations::text[]) AS wanted, LATERAL (
                            SELECT * FROM shipment WHERE tenant = :tenant AND registration = wanted AND id > :after
                            ORDER BY registration, id LIMIT :limit)""";
        return refs(jdbc.sql(SELECT_REFS + "FROM " + candidates + """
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

    public List<Ref> deadLetters(DeadLetters.Filter filter, UUID after, int limit) {
        return refs(filter.bindTo(jdbc.sql("""
                SELECT shipment.id, tenant, parcel_id, number FROM shipment,
                    LATERAL (SELECT number, account, reason, traffic_class FROM parcel WHERE id = parcel_id OFFSET 0) AS parcel
                WHERE registration = 'DEAD_LETTER' AND shipment.id > :after
                  AND (cardinality(:ids) = 0 OR shipment.id = ANY(:ids))
                  AND (:tenant::text IS NULL OR tenant = :tenant)
                  AND (:lane::text IS NULL OR 'tracking.' || parcel.traffic_class = :lane)
                  AND (:account::text IS NULL OR account = :account)
                  AND (:reason::text IS NULL OR reason = :reason)
                ORDER BY shipment.id LIMIT :limit
                """)).param("after", after).param("limit", limit));
    }

    private static List<Ref> refs(JdbcClient.StatementSpec statement) {
        return statement
                .query(Row.mapper(
                        row -> new Ref(row.id("id"), row.text("tenant"), row.id("parcel_id"), row.text("number"))))
                .list();
    }

    Map<UUID, List<Shipment>> byParcel(List<UUID> parcels) {
        return jdbc
                .sql("SELECT * FROM shipment WHERE parcel_id = ANY(:parcels) ORDER BY id")
                .param("parcels", SqlArrays.ids(parcels))
                .query(Row.mapper(row -> new InParcel(row.id("parcel_id"), rows.read(row))))
                .list()
                .stream()
                .collect(groupingBy(InParcel::parcel, mapping(InParcel::shipment, toList())));
    }

    public void saveChanged(Collection<Parcel> parcels) {
        rows.upsertChanged(parcels).ifPresent(upsert -> upsert.execute(jdbc));
    }
}
