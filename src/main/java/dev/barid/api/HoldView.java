package dev.barid.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.health.Hold;
import dev.barid.platform.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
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

    /** Of a wait that the provider asked for. The probes of any other incident are closer together. */
    public Optional<Duration> waitLeft(Instant now) {
        return Optional.ofNullable(nextProbeAt)
                .map(at -> Duration.between(now, at))
                .filter(left -> left.compareTo(Duration.ofMinutes(1)) > 0);
    }

    public boolean onAllWork() {
        return tenant == null && trafficClass == null;
    }

    public String workInWords() {
        return LanesAdmin.inWords(tenant, Names.ofNullable(trafficClass));
    }
}
