package dev.barid.shipment.model;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A change of a shipment that its tenant gets a callback for.
 *
 * @param isStatusChange true for a new tracking status, and false for a failed registration
 * @param catchingUp whether the shipment had no real status before, or was stopped, so that this status may be old
 */
public record ShipmentEvent(
        Shipment shipment,
        int version,
        Registration registration,
        @Nullable TrackingStatus tracking,
        @Nullable ShipmentStatus previous,
        boolean isStatusChange,
        boolean catchingUp) {

    /**
     * A live shipment notifies of every status, except an old one that it is catching up on. A backfill notifies only
     * of recent statuses, and never of its first.
     */
    public boolean shouldNotifyRecipient(Instant recentSince) {
        boolean recent = tracking != null
                && tracking.statusAt() != null
                && !tracking.statusAt().isBefore(recentSince);
        return isStatusChange
                && tracking != null
                && !tracking.isStepBack()
                && (shipment.trafficClass == TrafficClass.LIVE ? recent || !catchingUp : recent && !catchingUp);
    }
}
