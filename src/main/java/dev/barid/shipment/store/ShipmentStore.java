package dev.barid.shipment.store;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.tracking.Destination;
import dev.barid.queue.DeadLetters;
import dev.barid.shipment.model.EncryptedRecipient;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.Shipment;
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
    public record Ref(UUID shipment, String tenant, UUID parcel, String number) {}

    /** A null matches all. */
    public record Filter(
            String tenant,
            Set<Registration> registrations,
            @Nullable String orderId,
            @Nullable String number) {}

    private record InParcel(UUID parcel, Shipment shipment) {}

    private static final String SELECT_REFS =
            "SELECT shipment.id, tenant, parcel_id, (SELECT number FROM parcel WHERE id = parcel_id) ";

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;

    ShipmentStore(JdbcClient jdbc, FieldEncryptor encryptor) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
    }

    /** First in a transaction: all that it then reads is of one instant. */
    public void takeSnapshot() {
        jdbc.sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").update();
    }

    /** Of any tenant, newest first. */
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

    /** In the order of their ids. Each kind of filter has an index of its own to start from. */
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
                .query(Row.mapper(row -> new InParcel(row.id("parcel_id"), read(row))))
                .list()
                .stream()
                .collect(groupingBy(InParcel::parcel, mapping(InParcel::shipment, toList())));
    }

    private Shipment read(Row row) throws SQLException {
        var shipment =
                new Shipment(row.id("id"), row.text("tenant"), row.enumValue("traffic_class", TrafficClass.class));
        Encrypted recipient = row.encryptedOrNull("recipient");
        shipment.recipient = recipient == null
                ? null
                : new EncryptedRecipient(row.textOrNull("user_id"), row.texts("address_hashes"), recipient);
        Encrypted destination = row.encryptedOrNull("destination");
        shipment.destination =
                destination == null ? Destination.NONE : encryptor.decrypt(shipment.id, destination, Destination.class);
        shipment.unlocked = row.bool("unlocked");
        shipment.orderId = row.textOrNull("order_id");
        shipment.resumedAt = row.instantOrNull("resumed_at");
        shipment.stopped = row.bool("stopped");
        shipment.registration = row.enumValue("registration", Registration.class);
        shipment.publishedStatus = row.enumOrNull("told", ShipmentStatus.class);
        shipment.version = row.integer("version");
        shipment.notificationIds = row.ids("notification_ids");
        return shipment;
    }

    /** Writes those followers that have changed. */
    public void save(Collection<Parcel> parcels) {
        List<InParcel> changed = parcels.stream()
                .flatMap(parcel -> parcel.shipments.stream()
                        .filter(shipment -> shipment.unsaved)
                        .map(shipment -> new InParcel(parcel.key.id(), shipment)))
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
                .params(SqlArrays.of(changed).add("parcels", InParcel::parcel).arrays())
                .params(SqlArrays.of(changed.stream().map(InParcel::shipment).toList())
                        .add("ids", Shipment::id)
                        .add("tenants", Shipment::tenant)
                        .add("classes", Shipment::trafficClass)
                        .add("orders", Shipment::orderId)
                        .add("users", shipment -> shipment.recipient == null ? null : shipment.recipient.userId())
                        .addEncrypted(
                                "recipients",
                                shipment -> shipment.recipient == null ? null : shipment.recipient.encrypted())
                        .addEncrypted(
                                "destinations",
                                shipment -> shipment.destination.equals(Destination.NONE)
                                        ? null
                                        : encryptor.encrypt(shipment.id, shipment.destination))
                        .add("unlocked", shipment -> shipment.unlocked)
                        .add("stopped", shipment -> shipment.stopped)
                        .add("resumed", shipment -> shipment.resumedAt)
                        .add("registrations", Shipment::registration)
                        .add("told", shipment -> shipment.publishedStatus)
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
