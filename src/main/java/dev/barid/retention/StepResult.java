package dev.barid.retention;

import java.time.Duration;
import java.util.function.Supplier;

/** What one transaction of a long job came to. */
public enum StepResult {
    MORE,
    DONE,
    /** It waits for something, or another node is at it. */
    LATER;

    /** Takes steps for as long as they get somewhere and the time lasts, and always one. */
    public static StepResult repeatFor(Duration time, Supplier<StepResult> step) {
        long start = System.nanoTime();
        StepResult result;
        do {
            result = step.get();
        } while (result == MORE && System.nanoTime() - start < time.toNanos());
        return result;
    }
}
