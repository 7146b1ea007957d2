package dev.barid.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.health.Hold;
import dev.barid.platform.Names;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

public record HoldView(
        @Nullable String tenant,
        @JsonProperty("class") @Nullable TrafficClass trafficClass,
        String reason,
        Instant since,
        @Nullable Instant nextProbeAt) {
    static HoldView of(Hold hold) {
        return new HoldView(
                hold.reach().tenant(), hold.reach().trafficClass(), hold.reason(), hold.since(), hold.probeAt());
    }

    /** A provider's refusal, and no operator's pause. */
    public boolean incident() {
        return nextProbeAt != null;
    }

    public boolean onAllWork() {
        return tenant == null && trafficClass == null;
    }

    public String workInWords() {
        return LanesAdmin.inWords(tenant, Names.ofNullable(trafficClass));
    }
}
