package dev.barid.infra.metrics;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.barid.infra.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long a backlog will take, at the present rates. */
public record DrainTime(
        @Nullable Long seconds, String inWords, @JsonIgnore boolean startsLate) {

    /** Both rates are per second. */
    public static DrainTime of(long backlog, double capacity, double arrivals) {
        if (backlog > 0 && capacity <= arrivals) {
            return new DrainTime(null, "never at this rate", false);
        }
        long seconds = backlog == 0 ? 0 : (long) Math.ceil(backlog / (capacity - arrivals));
        return new DrainTime(
                seconds, backlog == 0 ? "nothing waits" : Durations.format(Duration.ofSeconds(seconds)), false);
    }

    /** Adds a wait before the work can start. The result is a lower bound, as the rates may change meanwhile. */
    public DrainTime after(Duration wait, String cause) {
        Duration total = wait.plusSeconds(seconds == null ? 0 : seconds);
        return new DrainTime(total.toSeconds(), "at least " + Durations.format(total) + ", as " + cause, true);
    }
}
