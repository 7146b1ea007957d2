package dev.barid.simulator.aftership;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.tracking.SimulatedCarrier;
import dev.barid.simulator.core.tracking.SimulatedParcel;
import dev.barid.simulator.core.tracking.SimulatedParcel.Scan;
import dev.barid.simulator.core.tracking.TrackingSimulator.Stage;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A parcel in AfterShip's JSON: the {@code data} of a reply, and the {@code msg} of a push. */
final class AfterShipTrackingJson {
    static final List<String> ECHOED_TEXTS = List.of(
            "title",
            "order_id",
            "order_number",
            "destination_postal_code",
            "destination_country_region",
            "destination_state",
            "destination_city",
            "origin_country_region",
            "tracking_ship_date",
            "tracking_account_number",
            "tracking_key");

    private AfterShipTrackingJson() {}

    static ObjectNode identityOf(SimulatedParcel parcel) {
        return AnyJson.object()
                .put("id", AfterShipIds.of(parcel))
                .put("tracking_number", parcel.number)
                .put("slug", AfterShipSlugs.of(parcel.carrier));
    }

    static ObjectNode of(SimulatedParcel parcel) {
        Scan status = parcel.status();
        ObjectNode tracking = identityOf(parcel)
                .put("active", parcel.isTracking())
                .put("created_at", utc(parcel.registeredAt))
                .put("updated_at", utc(parcel.updatedAt()))
                .put("source", "api")
                .put("return_to_sender", status != null && status.stage() == Stage.RETURNED)
                .setAll(statusOf(status));
        JsonNode details = parcel.details();
        ECHOED_TEXTS.forEach(field -> tracking.set(field, details.get(field)));
        if (!details.hasNonNull("title")) {
            tracking.put("title", parcel.number);
        }
        tracking.set("latest_estimated_delivery", estimateOf(parcel));
        tracking.set("custom_fields", details.get("custom_fields"));
        details.path("shipment_tags").forEach(tracking.putArray("shipment_tags")::add);
        tracking.putArray("checkpoints")
                .addAll(parcel.scansOldestFirst().stream()
                        .map(scan -> checkpoint(scan, parcel.carrier))
                        .toList());
        return tracking;
    }

    private static @Nullable ObjectNode estimateOf(SimulatedParcel parcel) {
        SimulatedParcel.Estimate days = parcel.estimate();
        if (days == null) {
            return null;
        }
        boolean oneDay = days.from().equals(days.to());
        return AnyJson.object()
                .put("type", oneDay ? "specific" : "range")
                .put("source", "Carrier EDD")
                .put("datetime", oneDay ? days.to().toString() : null)
                .put("datetime_min", oneDay ? null : days.from().toString())
                .put("datetime_max", oneDay ? null : days.to().toString());
    }

    private static ObjectNode checkpoint(Scan scan, SimulatedCarrier carrier) {
        return statusOf(scan)
                .put(
                        "checkpoint_time",
                        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(scan.at().atOffset(Scan.LOCAL_OFFSET)))
                .put("created_at", utc(scan.foundAt()))
                .put("slug", AfterShipSlugs.of(carrier))
                .put("message", scan.description())
                .put("location", "Alder Fork, OH, USA")
                .put("city", "Alder Fork")
                .put("state", "OH")
                .put("country_region", "USA")
                .putNull("postal_code")
                .putNull("raw_tag");
    }

    private static ObjectNode statusOf(@Nullable Scan scan) {
        if (scan == null) {
            return status("Pending", "001", "Pending");
        }
        return switch (scan.stage()) {
            case INFO_RECEIVED -> status("InfoReceived", "001", "Info Received");
            case IN_TRANSIT -> status("InTransit", "001", "In Transit");
            case OUT_FOR_DELIVERY -> status("OutForDelivery", "001", "Out for Delivery");
            case AVAILABLE_FOR_PICKUP -> status("AvailableForPickup", "001", "Available for pickup");
            case DELIVERY_FAILED -> status("AttemptFail", "001", "Failed Attempt");
            case DELIVERED -> status("Delivered", "001", "Delivered");
            case RETURNED -> status("Exception", "011", "Returned to sender");
        };
    }

    private static ObjectNode status(String tag, String digits, String message) {
        return AnyJson.object()
                .put("tag", tag)
                .put("subtag", tag + "_" + digits)
                .put("subtag_message", message);
    }

    private static String utc(Instant time) {
        return time.toString().replace("Z", "+00:00");
    }
}
