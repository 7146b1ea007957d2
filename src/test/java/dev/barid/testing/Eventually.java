package dev.barid.testing;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** Waits for other threads. The limit only ends a test that has failed; nothing is timed by it, and {@code -Dpatience} shortens it. */
public final class Eventually {
    private Eventually() {}

    public static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(Long.getLong("patience", 60)))
                .pollDelay(Duration.ZERO)
                // A long wait should not take the processor from what it waits for.
                .pollInterval((polls, last) -> Duration.ofMillis(Math.min(10L + 5L * polls, 80)))
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .untilAsserted(assertion);
    }
}
