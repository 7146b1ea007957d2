package dev.barid.provider.spi.tracking;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One record of a call.
 *
 * @param parcel the hub's id, which is sent along if the provider has a field for it
 * @param carrier the provider's code; null to have it detected
 * @param providerId the provider's own id, once it has given one
 */
public record TrackingItem(
        UUID parcel,
        String number,
        @Nullable String carrier,
        @Nullable String providerId,
        Destination destination) {}
