package dev.barid.shipment.view;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Ids;
import dev.barid.provider.spi.DeliveryEstimate;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.shipment.model.Parcel;
import dev.barid.shipment.model.PromisedDelivery;
import dev.barid.shipment.model.Registration;
import dev.barid.shipment.model.RegistrationReason;
import dev.barid.shipment.model.Shipment;
import dev.barid.shipment.model.Timeline;
import dev.barid.shipment.model.TrackingStatus;
import dev.barid.shipment.model.VisibleParcel;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A shipment as the API shows it to its tenant.
 *
 * @param providerCode the provider's own code for the registration reason
 * @param providerStatus the provider's own status, which is all there is if the hub does not know that status
 * @param estimatedDelivery the last day on which the parcel is expected, and {@code estimatedDeliveryFrom} the first
 * @param events the scans, oldest first
 */
public record ShipmentView(
        UUID shipmentId,
        String trackingNumber,
        @Nullable String carrier,
        @Nullable String carrierName,
        @Nullable String orderId,
        @Nullable String userId,
        @JsonProperty("class") TrafficClass trafficClass,
        String provider,
        Registration registration,
        @Nullable RegistrationReason registrationReason,
        List<CarrierDetail> missingDetails,
        @Nullable String providerCode,
        @Nullable Instant nextAttemptAt,
        Instant acceptedAt,
        @Nullable Instant registeredAt,
        @Nullable ShipmentStatus status,
        @Nullable String subStatus,
        @Nullable String providerStatus,
        @Nullable Instant statusAsOf,
        @Nullable Instant lastScanAt,
        @Nullable LocalDate shipDate,
        @Nullable LocalDate estimatedDelivery,
        @Nullable LocalDate estimatedDeliveryFrom,
        @Nullable PromisedDelivery promisedBy,
        boolean late,
        @Nullable Instant silentSince,
        URI trackingUrl,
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

    static ShipmentView of(Shipment shipment, Timeline timeline, URI trackingUrl, Instant now) {
        Parcel parcel = shipment.parcel();
        var visible = new VisibleParcel(parcel, shipment);
        Optional<TrackingStatus> tracking = visible.tracking();
        return new ShipmentView(
                shipment.id(),
                parcel.number(),
                visible.carrierName(),
                visible.carrierTitle(),
                shipment.orderId(),
                shipment.userId(),
                shipment.trafficClass(),
                parcel.account(),
                shipment.registration(),
                visible.reason(),
                visible.missingDetails(),
                visible.providerCode(),
                visible.nextAttemptAt(),
                Ids.timeOf(shipment.id()),
                visible.registeredAt(),
                tracking.map(TrackingStatus::status).orElse(null),
                tracking.map(TrackingStatus::subStatus).orElse(null),
                tracking.map(TrackingStatus::providerStatus).orElse(null),
                tracking.map(TrackingStatus::asOf).orElse(null),
                visible.lastScanAt(),
                visible.shipDate(),
                visible.estimate().map(DeliveryEstimate::to).orElse(null),
                visible.estimate().map(DeliveryEstimate::from).orElse(null),
                shipment.promisedBy(),
                visible.isLate(now),
                visible.silentSince(),
                trackingUrl,
                shipment.notificationIds(),
                visible.scansOf(timeline).stream()
                        .map(scan -> new Event(
                                scan.at(),
                                scan.localTime(),
                                scan.status(),
                                scan.subStatus(),
                                scan.description(),
                                scan.location(),
                                visible.nameOf(scan.carrier())))
                        .toList());
    }
}
