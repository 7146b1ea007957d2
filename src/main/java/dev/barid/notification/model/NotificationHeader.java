package dev.barid.notification.model;

import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import java.util.UUID;

/**
 * What every delivery of a notification inherits.
 *
 * @param snapshotDigest names the pinned {@link Edition}
 * @param campaign whether its deliveries are made a set at a time, and counted as they change
 */
public record NotificationHeader(
        UUID notificationId,
        String tenant,
        TrafficClass trafficClass,
        String snapshotDigest,
        boolean campaign,
        Instant expiresAt) {
    public NotificationHeader expiringAt(Instant expiry) {
        return new NotificationHeader(notificationId, tenant, trafficClass, snapshotDigest, campaign, expiry);
    }
}
