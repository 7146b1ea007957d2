package dev.barid.provider.spi.tracking;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.TrackingSnapshot;
import org.jspecify.annotations.Nullable;

/** What a provider said of one record. */
public sealed interface ItemResult {

    /**
     * It is registered, stopped or restarted as was asked; or, for a look-up, the provider has it.
     *
     * @param carrier the provider's code, which can differ from the one sent
     * @param unchanged the provider had it so before this call
     * @param stopped a look-up found that the provider has given it up
     */
    record Done(
            @Nullable String carrier,
            @Nullable String providerId,
            @Nullable TrackingSnapshot snapshot,
            boolean unchanged,
            boolean stopped)
            implements ItemResult {

        public Done(
                @Nullable String carrier,
                @Nullable String providerId,
                @Nullable TrackingSnapshot snapshot,
                boolean alreadySo) {
            this(carrier, providerId, snapshot, alreadySo, false);
        }
    }

    record NotRegistered() implements ItemResult {}

    /** Asking again with the same record would not help. */
    record Refused(ItemRejection rejection, String code) implements ItemResult {}

    record Failed(CallOutcome.Failed failure) implements ItemResult {}
}
