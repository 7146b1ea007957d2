package dev.barid.notification;

import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import java.util.UUID;

/**
 * What every delivery of a notification inherits.
 *
 * @param edition names the pinned {@link Edition}
 */
public record Origin(
        UUID notificationId, String tenant, TrafficClass trafficClass, String edition, Instant expiresAt) {}
