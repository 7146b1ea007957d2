package dev.barid.shipment.model;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.ShipmentDelay;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.Upsert;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.provider.spi.tracking.Destination;
import dev.barid.queue.Work;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Maps parcels and their shipments to rows and back. It is in this package so that their fields need not be public. */
@Component
public class ParcelRows {
    private final TrackingAccounts trackingAccounts;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    ParcelRows(TrackingAccounts trackingAccounts, FieldEncryptor encryptor, Clock clock) {
        this.trackingAccounts = trackingAccounts;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    public Upsert<Parcel> upsertParcels(List<Parcel> parcels) {
        return new Upsert<>("parcel", parcels)
                .insertOnly("id", "uuid", Parcel::id)
                .insertOnly("number", "text", Parcel::number)
                .insertOnly("account", "text", Parcel::account)
                .insertOnly("variant", "int", parcel -> parcel.key().variant())
                .encrypted("destination", parcel -> encrypt(parcel.id(), parcel.destination))
                .column("changed_at", "timestamptz", parcel -> clock.instant())
                .column("tenant", "text", parcel -> parcel.tenant)
                .column("traffic_class", "text", parcel -> parcel.trafficClass)
                .column("asked_carrier", "text", parcel -> parcel.requestedCarrier)
                .column("spare_carrier", "text", parcel -> parcel.fallbackCarrier)
                .column("presence", "text", parcel -> parcel.providerState)
                .column("parked", "text", parcel -> parcel.parked)
                .column("reason", "text", parcel -> parcel.reason)
                .column("code", "text", parcel -> parcel.providerCode)
                .column("missing_details", "text[]", parcel -> arrayOf(parcel.missingDetails))
                .column("provider_carrier", "text", parcel -> parcel.providerCarrier)
                .column("provider_id", "text", parcel -> parcel.providerId)
                .column("calls_made", "int", parcel -> parcel.callsMade)
                .column("registered_at", "timestamptz", parcel -> parcel.registeredAt)
                .column("restart_wanted", "boolean", parcel -> parcel.restartWanted)
                .column("restarted_at", "timestamptz", parcel -> parcel.restartedAt)
                .column("lost_before", "boolean", parcel -> parcel.lostBefore)
                .column("whereabouts", "json", parcel -> parcel.tracking == null ? null : Json.text(parcel.tracking))
                .column("superseded", "boolean", parcel -> parcel.superseded)
                .column("scans_after", "timestamptz", parcel -> parcel.scansAfter)
                .column("postal_code_erased", "boolean", parcel -> parcel.credentialsErased)
                .column("heard_at", "timestamptz", parcel -> parcel.lastUpdateAt)
                .column("synced_at", "timestamptz", parcel -> parcel.syncedAt)
                .column("refresh_at", "timestamptz", parcel -> parcel.refreshAt)
                .column("work", "uuid", parcel -> parcel.work().map(Work::id).orElse(null));
    }

    private @Nullable Encrypted encrypt(UUID row, Destination destination) {
        return destination.equals(Destination.NONE) ? null : encryptor.encrypt(row, destination);
    }

    private Destination destinationOf(Row row) throws SQLException {
        Encrypted stored = row.encryptedOrNull("destination");
        return stored == null ? Destination.NONE : encryptor.decrypt(row.id("id"), stored, Destination.class);
    }

    public Parcel readParcel(Row row) throws SQLException {
        var key = new Parcel.Key(row.id("id"), row.text("number"), row.text("account"), row.integer("variant"));
        var parcel = new Parcel(key, trackingAccounts.settingsOf(key.account()));
        parcel.destination = destinationOf(row);
        parcel.tenant = row.text("tenant");
        parcel.trafficClass = row.enumValue("traffic_class", TrafficClass.class);
        parcel.requestedCarrier = row.textOrNull("asked_carrier");
        parcel.fallbackCarrier = row.textOrNull("spare_carrier");
        parcel.providerState = row.enumValue("presence", ProviderState.class);
        parcel.parked = row.enumOrNull("parked", Registration.class);
        parcel.reason = row.enumOrNull("reason", RegistrationReason.class);
        parcel.providerCode = row.textOrNull("code");
        parcel.missingDetails = row.texts("missing_details").stream()
                .map(name -> EnumNames.parse(CarrierDetail.class, name))
                .collect(Collectors.toUnmodifiableSet());
        parcel.providerCarrier = row.textOrNull("provider_carrier");
        parcel.providerId = row.textOrNull("provider_id");
        parcel.callsMade = row.integer("calls_made");
        parcel.registeredAt = row.instantOrNull("registered_at");
        parcel.restartWanted = row.bool("restart_wanted");
        parcel.restartedAt = row.instantOrNull("restarted_at");
        parcel.lostBefore = row.bool("lost_before");
        parcel.tracking = row.textOrNull("whereabouts") == null ? null : row.json("whereabouts", TrackingStatus.class);
        parcel.superseded = row.bool("superseded");
        parcel.scansAfter = row.instantOrNull("scans_after");
        parcel.credentialsErased = row.bool("postal_code_erased");
        parcel.lastUpdateAt = row.instantOrNull("heard_at");
        parcel.syncedAt = row.instantOrNull("synced_at");
        parcel.refreshAt = row.instantOrNull("refresh_at");
        return parcel;
    }

    public Upsert<Shipment> upsertShipments(List<Shipment> shipments) {
        return new Upsert<>("shipment", shipments)
                .insertOnly("id", "uuid", Shipment::id)
                .insertOnly("tenant", "text", Shipment::tenant)
                .column("parcel_id", "uuid", shipment -> shipment.parcel().id())
                .column("traffic_class", "text", Shipment::trafficClass)
                .column("order_id", "text", Shipment::orderId)
                .column("user_id", "text", Shipment::userId)
                .column("address_hashes", "text[]", shipment -> arrayOf(addressHashesOf(shipment)))
                .encrypted("recipient", shipment -> shipment.recipient == null ? null : shipment.recipient.encrypted())
                .encrypted("destination", shipment -> encrypt(shipment.id, shipment.destination))
                .column("unlocked", "boolean", shipment -> shipment.unlocked)
                .column("stopped", "boolean", shipment -> shipment.stopped)
                .column("resumed_at", "timestamptz", shipment -> shipment.resumedAt)
                .column("registration", "text", Shipment::registration)
                .column("told", "text", shipment -> shipment.publishedStatus)
                .column(
                        "promised_by",
                        "timestamptz",
                        shipment -> shipment.promisedBy == null ? null : shipment.promisedBy.deadline())
                .column(
                        "promised_day",
                        "date",
                        shipment -> shipment.promisedBy == null ? null : shipment.promisedBy.day())
                .column(
                        "announced_delays",
                        "text[]",
                        shipment -> shipment.announcedDelays == null ? null : arrayOf(shipment.announcedDelays))
                .column("delay_timer", "uuid", shipment -> shipment.delayTimer)
                .column("version", "int", Shipment::version)
                .column("notification_ids", "uuid[]", shipment -> arrayOf(shipment.notificationIds));
    }

    private static List<String> addressHashesOf(Shipment shipment) {
        return shipment.recipient == null ? List.of() : shipment.recipient.addressHashes();
    }

    /** Only for ids, names and hashes, which need no quotes. */
    private static String arrayOf(Collection<?> values) {
        return values.stream().map(String::valueOf).collect(joining(",", "{", "}"));
    }

    public Shipment readShipment(Row row) throws SQLException {
        var shipment =
                new Shipment(row.id("id"), row.text("tenant"), row.enumValue("traffic_class", TrafficClass.class));
        Encrypted recipient = row.encryptedOrNull("recipient");
        shipment.recipient = recipient == null
                ? null
                : new EncryptedRecipient(row.textOrNull("user_id"), row.texts("address_hashes"), recipient);
        shipment.destination = destinationOf(row);
        shipment.unlocked = row.bool("unlocked");
        shipment.orderId = row.textOrNull("order_id");
        shipment.resumedAt = row.instantOrNull("resumed_at");
        shipment.stopped = row.bool("stopped");
        shipment.registration = row.enumValue("registration", Registration.class);
        shipment.publishedStatus = row.enumOrNull("told", ShipmentStatus.class);
        shipment.version = row.integer("version");
        shipment.notificationIds = row.ids("notification_ids");
        Instant deadline = row.instantOrNull("promised_by");
        String day = row.textOrNull("promised_day");
        shipment.promisedBy =
                deadline == null ? null : new PromisedDelivery(day == null ? null : LocalDate.parse(day), deadline);
        shipment.announcedDelays = row.isNull("announced_delays")
                ? null
                : row.texts("announced_delays").stream()
                        .map(ShipmentDelay::valueOf)
                        .collect(Collectors.toCollection(() -> EnumSet.noneOf(ShipmentDelay.class)));
        shipment.delayTimer = row.idOrNull("delay_timer");
        return shipment;
    }
}
