package dev.barid.shipment.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.ShipmentStatus;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.DeliveryEstimate;
import dev.barid.provider.spi.TrackingSnapshot;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * A parcel's status, taken from the provider's newest snapshot.
 *
 * @param status keeps its previous value if the hub does not know the provider's status
 * @param statusAt the time of the scan behind the status, which is approximate if the scan had no offset
 * @param progress null until the second snapshot; use {@link #reached()}
 * @param shippedAt the first scan that is more than a label
 */
public record TrackingStatus(
        @JsonProperty("as_of") @Nullable Instant asOf,
        @JsonProperty("last_scan_at") @Nullable Instant lastScanAt,
        @JsonProperty("scans") int scans,
        @JsonProperty("status") @Nullable ShipmentStatus status,
        @JsonProperty("provider_status") String providerStatus,
        @JsonProperty("sub_status") @Nullable String subStatus,
        @JsonProperty("status_at") @Nullable Instant statusAt,
        @JsonProperty("progress") @Nullable ParcelProgress progress,
        @JsonProperty("shipped_at") @Nullable Instant shippedAt,
        @JsonProperty("estimate") @Nullable DeliveryEstimate estimate) {

    /** A total order, so that the outcome does not depend on which snapshot arrives first. */
    private static final Comparator<TrackingStatus> AGE = comparing(TrackingStatus::knownAt)
            .thenComparing(tracking -> requireNonNullElse(tracking.lastScanAt, Instant.MIN))
            .thenComparingInt(TrackingStatus::scans)
            .thenComparing(tracking -> requireNonNullElse(tracking.status, ShipmentStatus.NOT_FOUND))
            .thenComparing(tracking -> requireNonNullElse(tracking.subStatus, ""))
            .thenComparing(tracking -> Objects.toString(tracking.estimate, ""));

    static TrackingStatus of(TrackingSnapshot snapshot) {
        Optional<Instant> lastScanAt = latestOf(snapshot.scans().stream());
        return new TrackingStatus(
                snapshot.asOf(),
                lastScanAt.orElse(null),
                snapshot.scans().size(),
                snapshot.status(),
                snapshot.providerStatus(),
                snapshot.subStatus(),
                latestOf(snapshot.scans().stream().filter(scan -> scan.status() == snapshot.status()))
                        .or(() -> lastScanAt)
                        .orElse(null),
                null,
                snapshot.scans().stream()
                        .filter(scan -> scan.status() != ShipmentStatus.INFO_RECEIVED
                                && scan.status() != ShipmentStatus.NOT_FOUND)
                        .flatMap(scan -> Timeline.roughTimeOf(scan).stream())
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                snapshot.estimate());
    }

    private static Optional<Instant> latestOf(Stream<CarrierScan> scans) {
        return scans.flatMap(scan -> Timeline.roughTimeOf(scan).stream()).max(Comparator.naturalOrder());
    }

    private Instant knownAt() {
        return requireNonNullElse(asOf, requireNonNullElse(lastScanAt, Instant.MIN));
    }

    boolean isNewerThan(TrackingStatus other) {
        return AGE.compare(this, other) > 0;
    }

    /** A snapshot can be newer and hold nothing new, if the provider has only asked the carrier again. */
    boolean differsFrom(TrackingStatus earlier) {
        return scans != earlier.scans
                || !Objects.equals(lastScanAt, earlier.lastScanAt)
                || !providerStatus.equals(earlier.providerStatus);
    }

    /** Returns this status with the progress, and if need be the status, carried over from the one before. */
    TrackingStatus continuing(TrackingStatus earlier) {
        ParcelProgress reached = earlier.reached();
        // A carrier may drop its oldest scans from a later snapshot.
        Instant shipped = ObjectUtils.min(shippedAt, earlier.shippedAt);
        if (status == null) {
            return new TrackingStatus(
                    asOf,
                    lastScanAt,
                    scans,
                    earlier.status,
                    providerStatus,
                    subStatus,
                    earlier.statusAt,
                    reached,
                    shipped,
                    estimate);
        }
        ParcelProgress next = reached.after(status, this);
        return new TrackingStatus(
                asOf, lastScanAt, scans, status, providerStatus, subStatus, statusAt, next, shipped, estimate);
    }

    ParcelProgress reached() {
        return progress != null
                ? progress
                : ParcelProgress.of(requireNonNullElse(status, ShipmentStatus.NOT_FOUND), statusAt);
    }

    /** Whether a late scan has put the status behind where the parcel really is. */
    boolean isStepBack() {
        return status != reached().status();
    }

    boolean hasNoScanSince(Instant time) {
        return lastScanAt != null && lastScanAt.isBefore(time);
    }

    boolean isFinal() {
        return status == ShipmentStatus.DELIVERED || status == ShipmentStatus.EXPIRED;
    }

    /** Whether the parcel has been delivered or returned. */
    boolean hasEnded(ParcelSettings settings) {
        return reached().delivered()
                || (subStatus != null && settings.isReturned().test(subStatus));
    }
}
