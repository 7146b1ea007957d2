package dev.barid.retention;

import java.time.Duration;
import java.util.function.Supplier;

/** The result of one step of a long job. Each step is one transaction. */
public enum StepResult {
    MORE,
    DONE,
    /** The job waits for something, or another node is running it. */
    LATER;

    /** Runs at least one step, and more until there is no more to do or the time is up. */
    public static StepResult repeatFor(Duration time, Supplier<StepResult> step) {
        long start = System.nanoTime();
        StepResult result;
        do {
            result = step.get();
        } while (result == MORE && System.nanoTime() - start < time.toNanos());
        return result;
    }
}
