package dev.barid.shipment.model;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A change of a shipment that its tenant gets a callback for. */
public record ShipmentEvent(
        Shipment shipment,
        int version,
        Registration registration,
        @Nullable TrackingStatus tracking,
        @Nullable ShipmentStatus previous,
        Occasion occasion) {

    /** What has happened. */
    public sealed interface Occasion {
        /** In the callback's type, and the key in {@code shipment_notifications}. */
        String name();

        boolean isNewsForRecipient(Instant recentSince);

        /** A recipient is told only once of the occasions that have the same name and the same result here. */
        default String instance() {
            return "";
        }
    }

    record FailedRegistration(String name) implements Occasion {
        @Override
        public boolean isNewsForRecipient(Instant recentSince) {
            return false;
        }
    }

    record Delay(String name, boolean isNews) implements Occasion {
        @Override
        public boolean isNewsForRecipient(Instant recentSince) {
            return isNews;
        }
    }

    /** @param catchingUp whether the shipment had no real status before, or was stopped, so that this status may be old */
    record StatusChange(Shipment shipment, TrackingStatus tracking, boolean catchingUp) implements Occasion {
        @Override
        public String name() {
            return String.valueOf(tracking.status());
        }

        /**
         * A live shipment notifies of every status, except an old one that it is catching up on. A backfill notifies only
         * of recent statuses, and never of its first.
         */
        @Override
        public boolean isNewsForRecipient(Instant recentSince) {
            boolean recent = tracking.statusAt() != null && !tracking.statusAt().isBefore(recentSince);
            return !tracking.isStepBack()
                    && (shipment.trafficClass == TrafficClass.LIVE ? recent || !catchingUp : recent && !catchingUp);
        }

        /** DELIVERED is sent once, and any other status once for each scan. */
        @Override
        public String instance() {
            return tracking.status() == ShipmentStatus.DELIVERED
                    ? shipment.parcel().number()
                    : String.valueOf(tracking.statusAt());
        }
    }
}
