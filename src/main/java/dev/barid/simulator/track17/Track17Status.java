package dev.barid.simulator.track17;

import dev.barid.simulator.core.tracking.SimulatedParcel.Scan;
import org.jspecify.annotations.Nullable;

/** 17TRACK's names for a stage. An event that is not a milestone has no {@code stage}. */
record Track17Status(
        String status, String subStatus, @Nullable String milestone) {
    static Track17Status of(@Nullable Scan scan) {
        if (scan == null) {
            return new Track17Status("NotFound", "NotFound_Other", null);
        }
        return switch (scan.stage()) {
            case INFO_RECEIVED -> new Track17Status("InfoReceived", "InfoReceived", "InfoReceived");
            case IN_TRANSIT -> new Track17Status("InTransit", "InTransit_Other", null);
            case OUT_FOR_DELIVERY -> new Track17Status("OutForDelivery", "OutForDelivery_Other", "OutForDelivery");
            case AVAILABLE_FOR_PICKUP ->
                new Track17Status("AvailableForPickup", "AvailableForPickup_Other", "AvailableForPickup");
            case DELIVERY_FAILED -> new Track17Status("DeliveryFailure", "DeliveryFailure_NoBody", null);
            case DELIVERED -> new Track17Status("Delivered", "Delivered_Other", "Delivered");
            case RETURNED -> new Track17Status("Exception", "Exception_Returned", "Returned");
        };
    }
}
