package dev.barid.retention;

import java.time.Duration;
import java.util.function.Supplier;

/** What one transaction of a long job came to. */
enum Progress {
    MORE,
    DONE,
    /** It waits for something, or another node is at it. */
    LATER;

    /** Takes steps for as long as they get somewhere and the time lasts, and always one. */
    static Progress within(Duration time, Supplier<Progress> step) {
        long start = System.nanoTime();
        Progress progress;
        do {
            progress = step.get();
        } while (progress == MORE && System.nanoTime() - start < time.toNanos());
        return progress;
    }
}
