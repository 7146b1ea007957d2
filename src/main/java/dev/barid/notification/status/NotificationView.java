package dev.barid.notification.status;

import dev.barid.catalog.TrafficClass;
import dev.barid.notification.delivery.DeliveryState;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** @param counts deliveries by state, with every state present */
public record NotificationView(
        UUID notificationId,
        @Nullable String requestId,
        String notificationType,
        int templateVersion,
        TrafficClass trafficClass,
        State state,
        Instant acceptedAt,
        Instant expireAt,
        Map<DeliveryState, Long> counts) {
    public enum State {
        /** Stored, and not yet split into deliveries. */
        ACCEPTED,
        RUNNING,
        /** The hub has no call left to make. Receipts may still change the counts. */
        DONE
    }
}
