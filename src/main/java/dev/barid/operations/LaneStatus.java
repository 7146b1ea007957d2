package dev.barid.operations;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.metrics.DrainTime;
import dev.barid.queue.Lane;
import org.jspecify.annotations.Nullable;

/**
 * How much work one lane holds, and how fast it moves.
 *
 * @param paused whether the lane's class, or the whole hub, is paused
 * @param upcoming deliveries that running campaigns have yet to create
 */
public record LaneStatus(
        Lane lane,
        boolean paused,
        long ready,
        long sending,
        long upcoming,
        @Nullable Long oldestAgeSeconds,
        double ratePerSecond,
        DrainTime timeToDrain) {

    /** All the work that has yet to reach a provider. */
    public long backlog() {
        return ready + upcoming;
    }

    /** The API names it, and nothing waits between being ready and being sent. */
    @JsonProperty
    public long queued() {
        return 0;
    }
}
