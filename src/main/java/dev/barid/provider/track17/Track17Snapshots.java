package dev.barid.provider.track17;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.DeliveryEstimate;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.support.tracking.LenientJson;
import dev.barid.provider.support.tracking.ProviderRecord;
import dev.barid.provider.support.tracking.ScanHistory;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads {@code track_info}, which is the same in a look-up and a webhook. */
final class Track17Snapshots {
    private Track17Snapshots() {}

    static Optional<TrackingSnapshot> in(ProviderRecord record) {
        JsonNode info = record.json().path("track_info");
        if (!info.isObject()) {
            return Optional.empty();
        }
        JsonNode latest = info.path("latest_status");
        String status = LenientJson.shortText(latest.path("status")).orElse("");
        List<JsonNode> legs =
                LenientJson.objects(info.path("tracking").path("providers")).toList();
        JsonNode expected = info.path("time_metrics").path("estimated_delivery_date");
        return Optional.of(new TrackingSnapshot(
                        legs.stream()
                                .flatMap(leg -> LenientJson.instant(leg.path("latest_sync_time")).stream())
                                .max(Comparator.naturalOrder())
                                .orElse(null),
                        statusOf(status),
                        status,
                        LenientJson.shortText(latest.path("sub_status")).orElse(null),
                        ScanHistory.join(
                                legs.stream().map(Track17Snapshots::scansOf).toList()))
                .withEstimate(DeliveryEstimate.spanning(LenientJson.days(expected, "from", "to"))));
    }

    private static List<CarrierScan> scansOf(JsonNode leg) {
        String carrier = Track17Records.carrier(leg.path("provider").path("key"));
        return ScanHistory.reversed(LenientJson.objects(leg.path("events"))
                .map(event -> scan(carrier, event))
                .toList());
    }

    private static CarrierScan scan(@Nullable String carrier, JsonNode event) {
        Optional<String> subStatus = LenientJson.shortText(event.path("sub_status"));
        Optional<String> localTime = carriersTime(event.path("time_raw"))
                .or(() -> LenientJson.shortText(event.path("time_iso")).filter(LenientJson::isLocalTime));
        return new CarrierScan(
                carrier,
                LenientJson.instant(event.path("time_utc"))
                        .or(() -> LenientJson.instant(event.path("time_iso")))
                        .or(() -> localTime.flatMap(LenientJson::instant))
                        .orElse(null),
                localTime.orElse(null),
                subStatus
                        .map(providerStatus -> statusOf(providerStatus.split("_", 2)[0]))
                        .or(() -> LenientJson.shortText(event.path("stage")).map(Track17Snapshots::statusOfStage))
                        .orElse(null),
                subStatus.orElse(null),
                LenientJson.longText(event.path("description")).orElse(""),
                LenientJson.longText(event.path("location")).orElse(null));
    }

    /** Preferred to {@code time_iso}, whose offset can be a guess that 17TRACK revises. */
    private static Optional<String> carriersTime(JsonNode raw) {
        String zone = LenientJson.shortText(raw.path("timezone"))
                .filter(offset -> offset.matches("Z|[+-]\\d\\d:\\d\\d"))
                .orElse("");
        String time = LenientJson.shortText(raw.path("time"))
                .map(clock -> "T" + clock + zone)
                .orElse("");
        return LenientJson.shortText(raw.path("date")).map(date -> date + time).filter(LenientJson::isLocalTime);
    }

    private static @Nullable ShipmentStatus statusOfStage(String stage) {
        return switch (stage) {
            case "PickedUp", "Departure", "Arrival" -> ShipmentStatus.IN_TRANSIT;
            case "Returning", "Returned" -> ShipmentStatus.EXCEPTION;
            default -> statusOf(stage);
        };
    }

    private static @Nullable ShipmentStatus statusOf(String providerStatus) {
        return switch (providerStatus) {
            case "NotFound" -> ShipmentStatus.NOT_FOUND;
            case "InfoReceived" -> ShipmentStatus.INFO_RECEIVED;
            case "InTransit" -> ShipmentStatus.IN_TRANSIT;
            case "OutForDelivery" -> ShipmentStatus.OUT_FOR_DELIVERY;
            case "DeliveryFailure" -> ShipmentStatus.DELIVERY_FAILED;
            case "AvailableForPickup" -> ShipmentStatus.AVAILABLE_FOR_PICKUP;
            case "Delivered" -> ShipmentStatus.DELIVERED;
            case "Exception" -> ShipmentStatus.EXCEPTION;
            case "Expired" -> ShipmentStatus.EXPIRED;
            default -> null;
        };
    }
}
