package dev.barid.provider.aftership;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.provider.spi.CarrierScan;
import dev.barid.provider.spi.DeliveryEstimate;
import dev.barid.provider.spi.TrackingSnapshot;
import dev.barid.provider.support.tracking.LenientJson;
import dev.barid.provider.support.tracking.ProviderRecord;
import dev.barid.provider.support.tracking.ScanHistory;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads a tracking's state and checkpoints, which are the same in a look-up and a webhook. */
final class AfterShipSnapshots {
    private AfterShipSnapshots() {}

    /** @param sentAt stands in for a missing {@code updated_at} */
    static TrackingSnapshot of(ProviderRecord record, @Nullable Instant sentAt) {
        JsonNode tracking = record.json();
        String tag = LenientJson.shortText(tracking.path("tag")).orElse("");
        Map<Optional<String>, List<CarrierScan>> legs = LenientJson.objects(tracking.path("checkpoints"))
                .map(checkpoint -> scan(checkpoint, record))
                .collect(groupingBy(scan -> Optional.ofNullable(scan.carrier()), LinkedHashMap::new, toList()));
        return new TrackingSnapshot(
                        LenientJson.instant(tracking.path("updated_at")).orElse(sentAt),
                        statusOf(tag),
                        tag,
                        LenientJson.shortText(tracking.path("subtag")).orElse(null),
                        ScanHistory.join(legs.values().stream()
                                .map(AfterShipSnapshots::oldestFirst)
                                .toList()))
                .withEstimate(estimateOf(tracking));
    }

    /** The latest estimate is the carrier's, AfterShip's or the merchant's own. */
    private static @Nullable DeliveryEstimate estimateOf(JsonNode tracking) {
        List<LocalDate> latest = LenientJson.days(
                tracking.path("latest_estimated_delivery"), "datetime", "datetime_min", "datetime_max");
        return DeliveryEstimate.spanning(
                latest.isEmpty()
                        ? LenientJson.days(
                                tracking.path("courier_estimated_delivery_date"),
                                "estimated_delivery_date",
                                "estimated_delivery_date_min",
                                "estimated_delivery_date_max")
                        : latest);
    }

    /** A delivered tracking is inactive too, but does not count as stopped. */
    static boolean isStopped(ProviderRecord record) {
        JsonNode tracking = record.json();
        return !tracking.path("active").booleanValue(true)
                && statusOf(LenientJson.shortText(tracking.path("tag")).orElse("")) != ShipmentStatus.DELIVERED;
    }

    /** AfterShip promises no order. Only times with an offset can reverse it, as local times can run backwards. */
    private static List<CarrierScan> oldestFirst(List<CarrierScan> leg) {
        List<Instant> times =
                leg.stream().map(CarrierScan::at).filter(Objects::nonNull).toList();
        return !times.isEmpty() && times.get(0).isAfter(times.get(times.size() - 1)) ? ScanHistory.reversed(leg) : leg;
    }

    private static CarrierScan scan(JsonNode checkpoint, ProviderRecord record) {
        JsonNode time = checkpoint.path("checkpoint_time");
        return new CarrierScan(
                LenientJson.shortText(checkpoint.path("slug")).orElse(record.carrier()),
                LenientJson.instant(time).orElse(null),
                LenientJson.shortText(time).filter(LenientJson::isLocalTime).orElse(null),
                LenientJson.shortText(checkpoint.path("tag"))
                        .map(AfterShipSnapshots::statusOf)
                        .orElse(null),
                LenientJson.shortText(checkpoint.path("subtag")).orElse(null),
                LenientJson.longText(checkpoint.path("message")).orElse(""),
                LenientJson.longText(checkpoint.path("location"))
                        .or(() -> placeOf(checkpoint))
                        .orElse(null));
    }

    private static Optional<String> placeOf(JsonNode checkpoint) {
        String place = Stream.of("city", "state", "country_region")
                .flatMap(part -> LenientJson.shortText(checkpoint.path(part)).stream())
                .collect(joining(", "));
        return place.isEmpty() ? Optional.empty() : Optional.of(place);
    }

    private static @Nullable ShipmentStatus statusOf(String tag) {
        return switch (tag) {
            case "Pending" -> ShipmentStatus.NOT_FOUND;
            case "InfoReceived" -> ShipmentStatus.INFO_RECEIVED;
            case "InTransit" -> ShipmentStatus.IN_TRANSIT;
            case "OutForDelivery" -> ShipmentStatus.OUT_FOR_DELIVERY;
            case "AttemptFail" -> ShipmentStatus.DELIVERY_FAILED;
            case "AvailableForPickup" -> ShipmentStatus.AVAILABLE_FOR_PICKUP;
            case "Delivered" -> ShipmentStatus.DELIVERED;
            case "Exception" -> ShipmentStatus.EXCEPTION;
            case "Expired" -> ShipmentStatus.EXPIRED;
            default -> null;
        };
    }
}
