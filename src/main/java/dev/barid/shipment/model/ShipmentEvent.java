package dev.barid.shipment.model;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A change that a shipment's tenant hears of.
 *
 * @param isStatusChange else it is of the registration
 * @param catchingUp the shipment had no status worth the name before, or was stopped, so this one may be long past
 */
public record ShipmentEvent(
        Shipment shipment,
        int version,
        Registration registration,
        @Nullable TrackingStatus tracking,
        @Nullable ShipmentStatus previous,
        boolean isStatusChange,
        boolean catchingUp) {

    /** A backfill's past is history however recent, and all that follows it must be recent too. */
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
