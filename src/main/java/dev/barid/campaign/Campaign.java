package dev.barid.campaign;

import dev.barid.catalog.TypeSnapshot;
import dev.barid.delivery.DeliveryCount;
import dev.barid.delivery.DeliveryState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A notification to an audience, or with a schedule.
 *
 * @param ownsAudience the audience holds the request's own recipients, and is deleted once they have deliveries
 * @param file the name of the dropped file that the campaign came from, if any
 * @param expanded how many recipients the cursors have passed. The latest of them may still be in slices
 * @param finished whether every recipient has been expanded or counted
 */
public record Campaign(
        UUID notificationId,
        UUID audienceId,
        boolean ownsAudience,
        @Nullable String file,
        Schedule schedule,
        int size,
        int expanded,
        boolean finished) {

    /** Whether someone is still to be sent to, and nobody has had a message but a suppressed one, as in a zone whose time had passed. */
    public boolean isUnstarted(TypeSnapshot snapshot, List<DeliveryCount> counts) {
        Map<DeliveryState, Long> byState = DeliveryCount.byState(counts);
        long yetToMake = (long) (size - expanded) * snapshot.openingChannels().size();
        boolean onlySuppressed = !snapshot.hasSteps()
                && byState.getOrDefault(DeliveryState.PLANNED, 0L) == yetToMake
                && Set.of(DeliveryState.PLANNED, DeliveryState.SUPPRESSED).containsAll(byState.keySet());
        return expanded < size && (expanded == 0 || onlySuppressed);
    }
}
