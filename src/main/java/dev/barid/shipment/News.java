package dev.barid.shipment;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A change that a shipment's tenant hears of.
 *
 * @param ofStatus else it is of the registration
 * @param catchingUp the shipment had no status worth the name before, or was stopped, so this one may be long past
 */
record News(
        Shipment shipment,
        int version,
        Registration registration,
        @Nullable Whereabouts whereabouts,
        @Nullable ShipmentStatus previous,
        boolean ofStatus,
        boolean catchingUp) {

    /** A backfill's past is history however recent, and all that follows it must be recent too. */
    boolean concernsRecipient(Instant recentSince) {
        boolean recent = whereabouts != null
                && whereabouts.statusAt() != null
                && !whereabouts.statusAt().isBefore(recentSince);
        return ofStatus
                && whereabouts != null
                && !whereabouts.isStepBack()
                && (shipment.trafficClass == TrafficClass.LIVE ? recent || !catchingUp : recent && !catchingUp);
    }
}
