package dev.barid.shipment.model;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Upsert;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Maps a {@link Shipment} to a row and back. It is in this package so that the fields need not be public. */
@Component
public class ShipmentRows {
    private final FieldEncryptor encryptor;

    ShipmentRows(FieldEncryptor encryptor) {
        this.encryptor = encryptor;
    }

    /** Writes the shipments of these parcels that have changed. Empty if none has. */
    public Optional<Upsert<Shipment>> upsertChanged(Collection<Parcel> parcels) {
        var parcelIds = new LinkedHashMap<Shipment, UUID>();
        parcels.forEach(parcel -> parcel.shipments.stream()
                .filter(shipment -> shipment.unsaved)
                .forEach(shipment -> parcelIds.put(shipment, parcel.id())));
        if (parcelIds.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Upsert<>("shipment", parcelIds.keySet())
                .insertOnly("id", "uuid", Shipment::id)
                .insertOnly("tenant", "text", Shipment::tenant)
                .column("parcel_id", "uuid", parcelIds::get)
                .column("traffic_class", "text", Shipment::trafficClass)
                .column("order_id", "text", Shipment::orderId)
                .column("user_id", "text", Shipment::userId)
                .column("address_hashes", "text[]", shipment -> arrayOf(addressHashesOf(shipment)))
                .encrypted("recipient", shipment -> shipment.recipient == null ? null : shipment.recipient.encrypted())
                .encrypted("destination", shipment -> ParcelRows.encrypt(encryptor, shipment.id, shipment.destination))
                .column("unlocked", "boolean", shipment -> shipment.unlocked)
                .column("stopped", "boolean", shipment -> shipment.stopped)
                .column("resumed_at", "timestamptz", shipment -> shipment.resumedAt)
                .column("registration", "text", Shipment::registration)
                .column("told", "text", shipment -> shipment.publishedStatus)
                .column("version", "int", Shipment::version)
                .column("notification_ids", "uuid[]", shipment -> arrayOf(shipment.notificationIds)));
    }

    private static List<String> addressHashesOf(Shipment shipment) {
        return shipment.recipient == null ? List.of() : shipment.recipient.addressHashes();
    }

    /** Only for ids and hashes, which need no quotes. */
    private static String arrayOf(List<?> values) {
        return values.stream().map(String::valueOf).collect(joining(",", "{", "}"));
    }

    public Shipment read(Row row) throws SQLException {
        var shipment =
                new Shipment(row.id("id"), row.text("tenant"), row.enumValue("traffic_class", TrafficClass.class));
        Encrypted recipient = row.encryptedOrNull("recipient");
        shipment.recipient = recipient == null
                ? null
                : new EncryptedRecipient(row.textOrNull("user_id"), row.texts("address_hashes"), recipient);
        shipment.destination = ParcelRows.destinationOf(encryptor, row);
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
}
