package dev.barid.platform.meter;

import dev.barid.platform.Spans;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long a backlog will take, at the present rates. */
public record DrainTime(@Nullable Long seconds, String inWords) {

    /** Rates are a second's. */
    public static DrainTime of(long backlog, double capacity, double arrivals) {
        if (backlog > 0 && capacity <= arrivals) {
            return new DrainTime(null, "never at this rate");
        }
        long seconds = backlog == 0 ? 0 : (long) Math.ceil(backlog / (capacity - arrivals));
        return new DrainTime(seconds, backlog == 0 ? "nothing waits" : Spans.inWords(Duration.ofSeconds(seconds)));
    }
}
