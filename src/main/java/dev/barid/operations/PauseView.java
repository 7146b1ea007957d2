package dev.barid.operations;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.account.health.Pause;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

public record PauseView(
        @Nullable String tenant,
        @JsonProperty("class") @Nullable TrafficClass trafficClass,
        String reason,
        Instant since,
        @Nullable Instant nextProbeAt) {
    static PauseView of(Pause pause) {
        return new PauseView(
                pause.scope().tenant(), pause.scope().trafficClass(), pause.reason(), pause.since(), pause.probeAt());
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
        return LaneStatusReader.inWords(tenant, EnumNames.ofNullable(trafficClass));
    }
}
