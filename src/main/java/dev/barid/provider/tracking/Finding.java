package dev.barid.provider.tracking;

import dev.barid.provider.CallOutcome;
import dev.barid.provider.Snapshot;
import org.jspecify.annotations.Nullable;

/** What a provider said of one record. */
public sealed interface Finding {

    /**
     * It is registered, stopped or restarted as was asked; or, for a look-up, the provider has it.
     *
     * @param carrier the provider's code, which can differ from the one sent
     * @param alreadySo the provider had it so before this call
     * @param stopped a look-up found that the provider has given it up
     */
    record Done(
            @Nullable String carrier,
            @Nullable String providerId,
            @Nullable Snapshot snapshot,
            boolean alreadySo,
            boolean stopped)
            implements Finding {

        public Done(
                @Nullable String carrier, @Nullable String providerId, @Nullable Snapshot snapshot, boolean alreadySo) {
            this(carrier, providerId, snapshot, alreadySo, false);
        }
    }

    record NotRegistered() implements Finding {}

    /** Asking again with the same record would not help. */
    record Refused(Flaw flaw, String code) implements Finding {}

    record Failed(CallOutcome.Failed failure) implements Finding {}
}
