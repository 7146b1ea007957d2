package dev.barid.operations;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.account.health.Pause;
import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A pause as operators see it. */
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

    /** Whether a provider's refusal caused the pause, and not an operator. */
    public boolean incident() {
        return nextProbeAt != null;
    }

    /** What is left of a long wait that the provider asked for. Other incidents are probed more than once a minute. */
    public Optional<Duration> waitLeft(Instant now) {
        return Optional.ofNullable(nextProbeAt)
                .map(at -> Duration.between(now, at))
                .filter(left -> left.compareTo(Duration.ofMinutes(1)) > 0);
    }

    public boolean onAllWork() {
        return tenant == null && trafficClass == null;
    }

    public String workInWords() {
        return new WorkScope(tenant, trafficClass).inWords();
    }
}
