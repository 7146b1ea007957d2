package dev.barid.shipment.model;

import dev.barid.catalog.ShipmentStatus;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A delivered parcel's time with its carriers, from the first scan that is more than a label. */
public record Transit(Instant shippedAt, Instant deliveredAt) {
    /** Null unless the parcel is delivered, and was scanned before that. */
    static @Nullable Transit of(TrackingStatus tracking) {
        Instant from = tracking.shippedAt();
        Instant to = tracking.statusAt();
        return tracking.status() == ShipmentStatus.DELIVERED && from != null && to != null && from.isBefore(to)
                ? new Transit(from, to)
                : null;
    }

    /** Rounded up, so that there are few values to count: to an hour for two days, to six for ten days, and then to a day. */
    public int hours() {
        double exact = Math.min(Duration.between(shippedAt, deliveredAt).toSeconds() / 3600.0, 120 * 24);
        int step = exact <= 48 ? 1 : exact <= 240 ? 6 : 24;
        return (int) Math.ceil(exact / step) * step;
    }
}
