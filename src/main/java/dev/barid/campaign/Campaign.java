package dev.barid.campaign;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A notification to an audience, or with a schedule.
 *
 * @param ownsAudience the audience was made from the request's recipients, and goes when they have their deliveries
 * @param file the name of the dropped file that it came from
 * @param expanded how many recipients have their deliveries
 */
public record Campaign(
        UUID notificationId,
        UUID audienceId,
        boolean ownsAudience,
        @Nullable String file,
        Schedule schedule,
        int size,
        int expanded) {}
