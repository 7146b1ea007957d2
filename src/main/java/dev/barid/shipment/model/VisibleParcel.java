package dev.barid.shipment.model;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.infra.Ids;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.DeliveryEstimate;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.provider.spi.tracking.CarrierTitles;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * A parcel as one shipment's tenant may see it. Tenants can share a parcel, and a tenant that has not supplied the
 * credentials of the registration sees no carrier, status or scans.
 */
public record VisibleParcel(Parcel parcel, Shipment shipment) {

    Registration registration() {
        return parcel.isWithheldFrom(shipment) && !parcel.superseded
                ? Registration.NEEDS_CORRECTION
                : parcel.registration();
    }

    public @Nullable RegistrationReason reason() {
        if (shipment.stopped) {
            return RegistrationReason.STOPPED;
        }
        if (parcel.superseded) {
            return RegistrationReason.NUMBER_REUSED;
        }
        if (parcel.isWithheldFrom(shipment)) {
            return RegistrationReason.DETAILS_REQUIRED;
        }
        return parcel.restartWanted ? null : parcel.reason;
    }

    /** Names all of a withheld parcel's credentials, as naming only the wrong ones would let each be guessed alone. */
    public List<CarrierDetail> missingDetails() {
        if (reason() != RegistrationReason.DETAILS_REQUIRED) {
            return List.of();
        }
        return parcel.isWithheldFrom(shipment)
                ? parcel.destination.credentials()
                : parcel.missingDetails.stream().sorted().toList();
    }

    public @Nullable String providerCode() {
        return !shipment.stopped && reason() == parcel.reason ? parcel.providerCode : null;
    }

    public @Nullable Instant nextAttemptAt() {
        return parcel.pending()
                .filter(next -> !shipment.stopped && next.operation().isRegistering() && !next.inFlight())
                .map(PendingOperation::dueAt)
                .orElse(null);
    }

    /** Never before the shipment was accepted, as an earlier time would show when another tenant sent the number. */
    public @Nullable Instant registeredAt() {
        return parcel.registeredAt == null || !shipment.unlocked
                ? null
                : Collections.max(List.of(parcel.registeredAt, Ids.timeOf(shipment.id)));
    }

    public Optional<TrackingStatus> tracking() {
        return shipment.unlocked ? parcel.tracking() : Optional.empty();
    }

    public List<CarrierScan> scansOf(Timeline timeline) {
        return shipment.unlocked ? timeline.scans() : List.of();
    }

    public @Nullable String carrierName() {
        return nameOf(parcel.carrier());
    }

    /** Turns a provider's carrier code into the name that callers use. */
    public @Nullable String nameOf(@Nullable String carrier) {
        return shipment.unlocked && carrier != null
                ? parcel.settings.carrierName().apply(carrier)
                : null;
    }

    /** The carrier's name as people write it, or null if it is known only by a number. */
    public @Nullable String carrierTitle() {
        String name = carrierName();
        return name == null ? null : CarrierTitles.of(name);
    }

    /** The status that the parcel has really reached, which a late scan does not set back. */
    public ShipmentStatus reachedStatus() {
        return tracking().map(known -> known.reached().status()).orElse(ShipmentStatus.NOT_FOUND);
    }

    /** Whether the hub still waits for the carrier. A parcel at a pickup point waits for its customer. */
    private boolean isUnderWay() {
        return shipment.registration != Registration.STOPPED
                && reachedStatus() != ShipmentStatus.AVAILABLE_FOR_PICKUP
                && tracking()
                        .filter(known -> known.isFinal() || known.hasEnded(parcel.settings))
                        .isEmpty();
    }

    public Optional<DeliveryEstimate> estimate() {
        return tracking().filter(any -> isUnderWay()).map(TrackingStatus::estimate);
    }

    /** Carriers leave an estimate standing after they have missed it. A customer is not shown that one. */
    public Optional<DeliveryEstimate> estimateOn(LocalDate today) {
        return estimate().filter(days -> !days.to().isBefore(today));
    }

    public @Nullable Instant lastScanAt() {
        return tracking().map(TrackingStatus::lastScanAt).orElse(null);
    }

    boolean isScanned() {
        return tracking().filter(known -> known.scans() > 0).isPresent();
    }

    public @Nullable LocalDate shipDate() {
        String day = shipment.destination.others().get(CarrierDetail.SHIP_DATE);
        return day == null ? null : LocalDate.parse(day);
    }

    /** Null if the shipment has no promise, or can no longer become late. */
    @Nullable
    Instant lateAt() {
        return shipment.promisedBy != null && isUnderWay() ? shipment.promisedBy.deadline() : null;
    }

    public boolean isLate(Instant now) {
        Instant lateAt = lateAt();
        return lateAt != null && !lateAt.isAfter(now);
    }

    /** The last scan, or else the registration. Null unless the provider follows the parcel and more scans should come. */
    public @Nullable Instant silentSince() {
        if (shipment.registration != Registration.REGISTERED || !isUnderWay()) {
            return null;
        }
        // A scan may have no time, or one in the future. It was made by the time that it was reported.
        Instant since = isScanned() ? ObjectUtils.min(lastScanAt(), parcel.lastUpdateAt) : registeredAt();
        LocalDate shipDate = shipDate();
        boolean onlyALabel = tracking().map(TrackingStatus::shippedAt).isEmpty();
        return shipDate != null && onlyALabel
                ? ObjectUtils.max(since, shipDate.atStartOfDay(ZoneOffset.UTC).toInstant())
                : since;
    }
}
