package dev.barid.shipment.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.ShipmentStatus;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a parcel has really come. Carriers upload scans late, and often stamp them late too, so the provider's status
 * can step back, as from "delivered" to "out for delivery".
 *
 * @param at the time of the scan behind the status
 * @param delivered whether the parcel has been delivered at any time
 */
record ParcelProgress(
        @JsonProperty("status") ShipmentStatus status,
        @JsonProperty("at") @Nullable Instant at,
        @JsonProperty("delivered") boolean delivered) {

    /** A scan that is stamped more than this after another was really made later. */
    static final Duration MAX_UPLOAD_DELAY = Duration.ofHours(12);

    static ParcelProgress of(ShipmentStatus status, @Nullable Instant at) {
        return new ParcelProgress(status, at, status == ShipmentStatus.DELIVERED);
    }

    /** Returns the progress after a reported status. A status that only a late scan caused changes nothing. */
    ParcelProgress after(ShipmentStatus reported, TrackingStatus tracking) {
        return isReal(reported, tracking)
                ? new ParcelProgress(reported, tracking.statusAt(), delivered || reported == ShipmentStatus.DELIVERED)
                : this;
    }

    private boolean isReal(ShipmentStatus reported, TrackingStatus tracking) {
        if (reported == status || reported == ShipmentStatus.DELIVERED) {
            return true;
        }
        // A scan can come with no status of its own, so any newer scan may be the one behind the reported status.
        boolean inOrder = !isBefore(tracking.statusAt(), at) || isBefore(at, tracking.lastScanAt());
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
        return isSetback() ? inOrder : at != null && isBefore(at.plus(MAX_UPLOAD_DELAY), tracking.statusAt());
    }

    /** After a setback a parcel really does go back to an earlier step, as for a second delivery attempt. */
    private boolean isSetback() {
        return status == ShipmentStatus.DELIVERY_FAILED
                || status == ShipmentStatus.EXCEPTION
                || status == ShipmentStatus.EXPIRED;
    }

    private static boolean isBefore(@Nullable Instant one, @Nullable Instant other) {
        return one != null && other != null && one.isBefore(other);
    }
}
