package dev.barid.shipment.view;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.PendingOperation;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.RegistrationReason;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.Timeline;
import dev.barid.shipment.model.TrackingStatus;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A shipment as its tenant sees it.
 *
 * @param providerCode the provider's own code behind the reason
 * @param providerStatus the provider's own word, which is all there is of a status that the hub does not know
 * @param events oldest first
 */
public record ShipmentView(
        UUID shipmentId,
        String trackingNumber,
        @Nullable String carrier,
        @Nullable String orderId,
        @Nullable String userId,
        @JsonProperty("class") TrafficClass trafficClass,
        String provider,
        Registration registration,
        @Nullable RegistrationReason registrationReason,
        @Nullable String providerCode,
        @Nullable Instant nextAttemptAt,
        Instant acceptedAt,
        @Nullable Instant registeredAt,
        @Nullable ShipmentStatus status,
        @Nullable String subStatus,
        @Nullable String providerStatus,
        @Nullable Instant statusAsOf,
        List<UUID> notificationIds,
        List<Event> events) {

    public record Event(
            @Nullable Instant occurredAt,
            @Nullable String localTime,
            @Nullable ShipmentStatus status,
            @Nullable String subStatus,
            String description,
            @Nullable String location,
            @Nullable String carrier) {}

    static ShipmentView of(Parcel parcel, Shipment shipment, Timeline timeline) {
        Optional<TrackingStatus> whereabouts = Optional.ofNullable(parcel.trackingFor(shipment));
        Instant acceptedAt = Ids.timeOf(shipment.id);
        return new ShipmentView(
                shipment.id,
                parcel.key.number(),
                parcel.carrierNameFor(shipment),
                shipment.orderId,
                shipment.recipient == null ? null : shipment.recipient.userId(),
                shipment.trafficClass,
                parcel.key.account(),
                shipment.registration,
                parcel.reasonFor(shipment),
                !shipment.stopped && parcel.reasonFor(shipment) == parcel.reason ? parcel.providerCode : null,
                parcel.pending()
                        .filter(next -> !shipment.stopped && next.operation().isRegistering() && next.batch() == null)
                        .map(PendingOperation::dueAt)
                        .orElse(null),
                acceptedAt,
                // An earlier time would say when another tenant sent the number.
                parcel.registeredAt == null || !shipment.unlocked
                        ? null
                        : Collections.max(List.of(parcel.registeredAt, acceptedAt)),
                whereabouts.map(TrackingStatus::status).orElse(null),
                whereabouts.map(TrackingStatus::subStatus).orElse(null),
                whereabouts.map(TrackingStatus::providerStatus).orElse(null),
                whereabouts.map(TrackingStatus::asOf).orElse(null),
                shipment.notificationIds,
                (shipment.unlocked ? timeline : Timeline.EMPTY)
                        .scans().stream()
                                .map(scan -> new Event(
                                        scan.at(),
                                        scan.localTime(),
                                        scan.status(),
                                        scan.subStatus(),
                                        scan.description(),
                                        scan.location(),
                                        Optional.ofNullable(scan.carrier())
                                                .map(parcel.settings.carrierName())
                                                .orElse(null)))
                                .toList());
    }
}
