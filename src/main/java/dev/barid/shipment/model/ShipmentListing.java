package dev.barid.shipment.model;

import java.time.Instant;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What lists filter a shipment by: its row of {@code shipment_listing}, whose migration explains each column. */
public record ShipmentListing(
        UUID id,
        String tenant,
        String status,
        String registration,
        @Nullable UUID lateKey,
        @Nullable UUID silentKey,
        @Nullable String foldedOrder) {

    static ShipmentListing of(Shipment shipment) {
        var visible = new VisibleParcel(shipment.parcel(), shipment);
        String status =
                visible.tracking().map(TrackingStatus::status).map(Enum::name).orElse("");
        UUID lateKey = keyOf(shipment.id, visible.lateAt());
        UUID silentKey = keyOf(shipment.id, visible.silentSince());
        boolean listed = !status.isEmpty() || lateKey != null || silentKey != null;
        return new ShipmentListing(
                shipment.id,
                shipment.tenant,
                status,
                listed ? shipment.registration.name() : "",
                lateKey,
                silentKey,
                shipment.orderId == null ? null : fold(shipment.orderId));
    }

    /** Null for an order id with no letters, which has only one spelling. */
    public static @Nullable String fold(String orderId) {
        String folded = orderId.toLowerCase(Locale.ROOT);
        return folded.equals(orderId.toUpperCase(Locale.ROOT)) ? null : folded;
    }

    public @Nullable UUID statusKey() {
        return status.isEmpty() ? null : id;
    }

    /** Sorts by the time, and is unique by the id's random bits. */
    private static @Nullable UUID keyOf(UUID id, @Nullable Instant time) {
        return time == null
                ? null
                : new UUID(
                        Math.max(1, time.toEpochMilli()) << 16 | (id.getMostSignificantBits() & 0xffff),
                        id.getLeastSignificantBits());
    }
}
