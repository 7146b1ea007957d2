package dev.barid.infra.metrics;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.EnumNames;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Times what only one node at a time can do, and so what no further node makes faster. */
@Component
public class SerialStages {
    public enum Stage {
        /** Holding a rate limit's row. */
        BUDGET,
        /** Moving campaigns' cursors. */
        CURSOR,
        /** Rolling the changes up into the counts. */
        COUNTS
    }

    private final Map<Stage, Timer> timers = new EnumMap<>(Stage.class);

    SerialStages(MeterRegistry registry) {
        for (Stage stage : Stage.values()) {
            timers.put(stage, registry.timer("barid.serial", "stage", EnumNames.of(stage)));
        }
    }

    public void add(Stage stage, Duration held) {
        requireNonNull(timers.get(stage)).record(held);
    }

    /** Returns what ends the time. */
    public Runnable begin(Stage stage) {
        long start = System.nanoTime();
        return () -> add(stage, Duration.ofNanos(System.nanoTime() - start));
    }
}
