package dev.barid.notification;

import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import java.util.UUID;

/**
 * What every delivery of a notification inherits.
 *
 * @param edition names the pinned {@link Edition}
 * @param campaign whether its deliveries are made a set at a time, and counted as they change
 */
public record Origin(
        UUID notificationId,
        String tenant,
        TrafficClass trafficClass,
        String edition,
        boolean campaign,
        Instant expiresAt) {
    public Origin expiringAt(Instant expiry) {
        return new Origin(notificationId, tenant, trafficClass, edition, campaign, expiry);
    }
}
