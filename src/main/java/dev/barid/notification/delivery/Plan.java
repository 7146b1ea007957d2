package dev.barid.notification.delivery;

import dev.barid.catalog.Channel;
import dev.barid.dispatch.Lane;
import dev.barid.notification.Origin;
import dev.barid.platform.Sealed;
import dev.barid.provider.Traffic;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a delivery.
 *
 * @param addressHash null when the recipient has no address on this channel
 * @param addressee an {@link Addressee}
 */
public record Plan(
        UUID id,
        Origin origin,
        Channel channel,
        @Nullable String userId,
        @Nullable String addressHash,
        @Nullable String country,
        Sealed addressee,
        @Nullable UUID fallbackOf) {
    Lane lane() {
        return new Lane(channel.toString(), origin.trafficClass());
    }

    public Traffic traffic() {
        return new Traffic(origin.tenant(), origin.trafficClass(), country);
    }
}
