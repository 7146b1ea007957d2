package dev.barid.notification.intake;

import dev.barid.catalog.Edition;
import dev.barid.catalog.Params;
import dev.barid.notification.Addressee;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request that is known to make a sendable message for each of its recipients.
 *
 * @param params with the type's defaults
 */
record NotificationRequest(
        @Nullable String requestId,
        int version,
        Edition edition,
        Instant expiresAt,
        Params params,
        List<Addressee> addressees) {}
