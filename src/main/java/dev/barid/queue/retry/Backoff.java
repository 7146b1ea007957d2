package dev.barid.queue.retry;

import dev.barid.catalog.TrafficClass;
import java.time.Duration;
import java.util.random.RandomGenerator;

/** Full jitter: any wait up to a bound that doubles with each try, so that work which failed together spreads out. */
public record Backoff(Duration first, Duration longest) {
    public static Backoff of(TrafficClass trafficClass) {
        return switch (trafficClass) {
            case TRANSACTIONAL -> new Backoff(Duration.ofMillis(500), Duration.ofMinutes(5));
            case NORMAL, LIVE, RECONCILE -> new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(15));
            case BULK, BACKFILL -> new Backoff(Duration.ofSeconds(2), Duration.ofMinutes(30));
        };
    }

    /** @param atMost cuts the bound, and not the wait, which would pile retries up at that point */
    public Duration after(int tries, Duration atMost, RandomGenerator random) {
        long doubled = first.toMillis() << Math.min(Math.max(0, tries - 1), 30);
        long bound = Math.min(doubled, Math.min(longest.toMillis(), atMost.toMillis()));
        return Duration.ofMillis(1 + random.nextLong(Math.max(1, bound)));
    }
}
