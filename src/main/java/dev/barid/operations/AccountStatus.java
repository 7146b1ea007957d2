package dev.barid.operations;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.barid.catalog.TrafficClass;
import dev.barid.ratelimit.RateLimiter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A provider account's state, and its use of its limits.
 *
 * @param holds every pause on the account. A pause of a single tenant leaves the account active
 */
public record AccountStatus(
        String account,
        String kind,
        String channel,
        State state,
        @Nullable String reason,
        List<PauseView> holds,
        String rate,
        int inFlightLimit,
        @Nullable Long allowanceLeft,
        @JsonUnwrapped RateLimiter.Use use) {

    public enum State {
        ACTIVE,
        PAUSED,
        /** This node's circuit breaker is open. */
        OPEN
    }

    /** Whether its breaker or a pause keeps this class of every tenant from it. */
    public boolean stops(TrafficClass trafficClass) {
        return state == State.OPEN
                || holds.stream()
                        .anyMatch(pause -> pause.tenant() == null
                                && (pause.trafficClass() == null || pause.trafficClass() == trafficClass));
    }
}
