package dev.barid.shipment.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.ShipmentStatus;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a parcel has really come. Carriers upload scans late, and often stamp them late too, so a provider's status
 * can fall behind this.
 *
 * @param at of the scan behind the status
 * @param delivered at any time so far
 */
record ParcelProgress(
        @JsonProperty("status") ShipmentStatus status,
        @JsonProperty("at") @Nullable Instant at,
        @JsonProperty("delivered") boolean delivered) {

    /** A scan that is stamped more than this after another was really made after it. */
    static final Duration MAX_UPLOAD_DELAY = Duration.ofHours(12);

    static ParcelProgress of(ShipmentStatus status, @Nullable Instant at) {
        return new ParcelProgress(status, at, status == ShipmentStatus.DELIVERED);
    }

    /** Stays as it is where the reported status is only a late scan's. */
    ParcelProgress after(ShipmentStatus reported, TrackingStatus scans) {
        return isReal(reported, scans)
                ? new ParcelProgress(reported, scans.statusAt(), delivered || reported == ShipmentStatus.DELIVERED)
                : this;
    }

    private boolean isReal(ShipmentStatus reported, TrackingStatus scans) {
        if (reported == status || reported == ShipmentStatus.DELIVERED) {
            return true;
        }
        // A scan can come with no status of its own, so any newer scan may be the one behind the reported status.
        boolean inOrder = !isBefore(scans.statusAt(), at) || isBefore(at, scans.lastScanAt());
        if (reported == ShipmentStatus.EXCEPTION) {
            return inOrder;
        }
        if (status == ShipmentStatus.DELIVERED) {
            return false;
        }
        if (reported.compareTo(status) > 0) {
            return true;
        }
        if (reported == ShipmentStatus.NOT_FOUND || reported == ShipmentStatus.INFO_RECEIVED) {
            return false;
        }
        return isSetback() ? inOrder : at != null && isBefore(at.plus(MAX_UPLOAD_DELAY), scans.statusAt());
    }

    /** After one of these a parcel goes on from an earlier step, as for a second attempt. */
    private boolean isSetback() {
        return status == ShipmentStatus.DELIVERY_FAILED
                || status == ShipmentStatus.EXCEPTION
                || status == ShipmentStatus.EXPIRED;
    }

    private static boolean isBefore(@Nullable Instant one, @Nullable Instant other) {
        return one != null && other != null && one.isBefore(other);
    }
}
