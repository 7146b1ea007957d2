package dev.barid.shipment;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.DeadLetters;
import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.tracking.Destination;
import java.sql.SQLException;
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

@Component
public class ShipmentStore {

    /** Where a shipment is to be found. */
    public record Place(UUID shipment, String tenant, UUID parcel, String number) {}

    /** A null matches all. */
    public record Filter(
            String tenant,
            Set<Registration> registrations,
            @Nullable String orderId,
            @Nullable String number) {}

    private record Following(UUID parcel, Shipment shipment) {}

    private static final String PLACES =
            "SELECT shipment.id, tenant, parcel_id, (SELECT number FROM parcel WHERE id = parcel_id) ";

    private final JdbcClient jdbc;
    private final Vault vault;

    ShipmentStore(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /** First in a transaction: all that it then reads is of one instant. */
    void takeSnapshot() {
        jdbc.sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").update();
    }

    /** Of any tenant, newest first. */
    List<Place> withIds(List<UUID> ids) {
        return places(jdbc.sql(PLACES + "FROM shipment WHERE id = ANY(:ids)").param("ids", Columns.ids(ids))).stream()
                .sorted(comparing(Place::shipment).reversed())
                .toList();
    }

    public Optional<Place> find(String tenant, UUID id) {
        return places(jdbc.sql(PLACES + "FROM shipment WHERE id = ? AND tenant || '' = ?")
                        .params(id, tenant))
                .stream()
                .findFirst();
    }

    /** In the order of their ids. Each kind of filter has an index of its own to start from. */
    List<Place> list(Filter filter, UUID after, int limit) {
        String candidates = filter.number() != null
                ? "(SELECT * FROM shipment WHERE parcel_id = ANY(ARRAY(SELECT id FROM parcel WHERE number = :number)) OFFSET 0)"
                : filter.orderId() != null
                        ? "(SELECT * FROM shipment WHERE tenant = :tenant AND order_id = :order OFFSET 0)"
                        : """
                        unnest(:registrations::text[]) AS wanted, LATERAL (
                            SELECT * FROM shipment WHERE tenant = :tenant AND registration = wanted AND id > :after
                            ORDER BY registration, id LIMIT :limit)""";
        return places(jdbc.sql(PLACES + "FROM " + candidates + """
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

    List<Place> dead(DeadLetters.Filter filter, UUID after, int limit) {
        return places(filter.bindTo(jdbc.sql("""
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

    private static List<Place> places(JdbcClient.StatementSpec statement) {
        return statement
                .query(Row.mapper(
                        row -> new Place(row.id("id"), row.text("tenant"), row.id("parcel_id"), row.text("number"))))
                .list();
    }

    Map<UUID, List<Shipment>> following(List<UUID> parcels) {
        return jdbc
                .sql("SELECT * FROM shipment WHERE parcel_id = ANY(:parcels) ORDER BY id")
                .param("parcels", Columns.ids(parcels))
                .query(Row.mapper(row -> new Following(row.id("parcel_id"), read(row))))
                .list()
                .stream()
                .collect(groupingBy(Following::parcel, mapping(Following::shipment, toList())));
    }

    private Shipment read(Row row) throws SQLException {
        var shipment =
                new Shipment(row.id("id"), row.text("tenant"), row.constant("traffic_class", TrafficClass.class));
        Sealed recipient = row.sealedOrNull("recipient");
        shipment.recipient = recipient == null
                ? null
                : new SealedRecipient(row.textOrNull("user_id"), row.texts("address_hashes"), recipient);
        Sealed destination = row.sealedOrNull("destination");
        shipment.destination =
                destination == null ? Destination.NONE : vault.open(shipment.id, destination, Destination.class);
        shipment.unlocked = row.flag("unlocked");
        shipment.orderId = row.textOrNull("order_id");
        shipment.resumedAt = row.instantOrNull("resumed_at");
        shipment.stopped = row.flag("stopped");
        shipment.registration = row.constant("registration", Registration.class);
        shipment.told = row.constantOrNull("told", ShipmentStatus.class);
        shipment.version = row.integer("version");
        shipment.notificationIds = row.ids("notification_ids");
        return shipment;
    }

    /** Writes those followers that have changed. */
    void save(Collection<Parcel> parcels) {
        List<Following> changed = parcels.stream()
                .flatMap(parcel -> parcel.followers.stream()
                        .filter(shipment -> shipment.unsaved)
                        .map(shipment -> new Following(parcel.key.id(), shipment)))
                .toList();
        if (changed.isEmpty()) {
            return;
        }
        jdbc.sql("""
                INSERT INTO shipment (id, tenant, parcel_id, traffic_class, order_id, user_id, recipient, stopped, resumed_at, registration, told, version, address_hashes, notification_ids, destination, unlocked)
                SELECT id, tenant, parcel, class, order_id, user_id, recipient, stopped, resumed_at, registration, told, version, hashes::text[], notifications::uuid[], destination, unlocked
                FROM unnest(:ids::uuid[], :tenants::text[], :parcels::uuid[], :classes::text[], :orders::text[], :users::text[], :recipients::bytea[],
                            :stopped::boolean[], :resumed::timestamptz[], :registrations::text[], :told::text[], :versions::int[], :hashes::text[], :notifications::text[],
                            :destinations::bytea[], :unlocked::boolean[])
                     AS changed(id, tenant, parcel, class, order_id, user_id, recipient, stopped, resumed_at, registration, told, version, hashes, notifications, destination, unlocked)
                ON CONFLICT (id) DO UPDATE SET parcel_id = excluded.parcel_id, traffic_class = excluded.traffic_class, order_id = excluded.order_id,
                    user_id = excluded.user_id, recipient = excluded.recipient, stopped = excluded.stopped, resumed_at = excluded.resumed_at, registration = excluded.registration,
                    told = excluded.told, version = excluded.version, address_hashes = excluded.address_hashes, notification_ids = excluded.notification_ids,
                    destination = excluded.destination, unlocked = excluded.unlocked
                """)
                .params(Columns.of(changed).add("parcels", Following::parcel).arrays())
                .params(Columns.of(changed.stream().map(Following::shipment).toList())
                        .add("ids", Shipment::id)
                        .add("tenants", Shipment::tenant)
                        .add("classes", Shipment::trafficClass)
                        .add("orders", Shipment::orderId)
                        .add("users", shipment -> shipment.recipient == null ? null : shipment.recipient.userId())
                        .addSealed(
                                "recipients",
                                shipment -> shipment.recipient == null ? null : shipment.recipient.sealed())
                        .addSealed(
                                "destinations",
                                shipment -> shipment.destination.equals(Destination.NONE)
                                        ? null
                                        : vault.seal(shipment.id, shipment.destination))
                        .add("unlocked", shipment -> shipment.unlocked)
                        .add("stopped", shipment -> shipment.stopped)
                        .add("resumed", shipment -> shipment.resumedAt)
                        .add("registrations", Shipment::registration)
                        .add("told", shipment -> shipment.told)
                        .add("versions", shipment -> shipment.version)
                        .add(
                                "hashes",
                                shipment -> arrayOf(
                                        shipment.recipient == null ? List.of() : shipment.recipient.addressHashes()))
                        .add("notifications", shipment -> arrayOf(shipment.notificationIds))
                        .arrays())
                .update();
    }

    /** Of ids or hashes, which need no quotes. */
    private static String arrayOf(List<?> values) {
        return values.stream().map(String::valueOf).collect(joining(",", "{", "}"));
    }
}
