package dev.barid.notification.model;

import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import java.util.UUID;

/**
 * The fields of a notification that each of its deliveries carries.
 *
 * @param snapshotDigest the key of its type snapshot in {@link TypeSnapshotStore}
 * @param campaign whether its deliveries are created a batch at a time, and counted in counters
 */
public record NotificationHeader(
        UUID notificationId,
        String tenant,
        TrafficClass trafficClass,
        String snapshotDigest,
        boolean campaign,
        Instant expiresAt) {
    /** The header of the deliveries that one step of a run makes. */
    public NotificationHeader ofStep(String stepDigest, Instant expiry) {
        return new NotificationHeader(notificationId, tenant, trafficClass, stepDigest, campaign, expiry);
    }

    public NotificationHeader asCampaign() {
        return new NotificationHeader(notificationId, tenant, trafficClass, snapshotDigest, true, expiresAt);
    }

    public NotificationHeader expiringAt(Instant expiry) {
        return new NotificationHeader(notificationId, tenant, trafficClass, snapshotDigest, campaign, expiry);
    }
}
