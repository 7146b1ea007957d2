package dev.barid.campaign;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A notification to an audience, or with a schedule.
 *
 * @param ownsAudience the audience holds the request's own recipients, and is deleted once they have deliveries
 * @param file the name of the dropped file that the campaign came from, if any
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
