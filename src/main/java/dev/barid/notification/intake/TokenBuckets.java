package dev.barid.notification.intake;

import dev.barid.catalog.TrafficClass;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A token bucket for each tenant and class, by the generic cell rate algorithm (GCRA): tokens are spans of time. */
final class TokenBuckets {
    private record Key(String tenant, TrafficClass trafficClass) {}

    private static final class Bucket {
        private long fullAt;

        synchronized long take(long cost, long capacity, long now) {
            // The upper bound keeps a backward step of the clock from emptying the bucket for as long as the step.
            fullAt = Math.max(now, Math.min(fullAt, now + capacity));
            long wait = Math.max(0, fullAt + cost - (now + capacity));
            if (wait == 0) {
                fullAt += cost;
            }
            return wait;
        }
    }

    private final Map<Key, Bucket> buckets = new ConcurrentHashMap<>();
    private final Clock clock;

    TokenBuckets(Clock clock) {
        this.clock = clock;
    }

    /** Takes the cost and returns zero, or takes nothing and returns how long it is until the bucket holds enough. */
    Duration take(String tenant, TrafficClass trafficClass, long costNanos, Duration capacity) {
        Bucket bucket = buckets.computeIfAbsent(new Key(tenant, trafficClass), any -> new Bucket());
        long now = ChronoUnit.NANOS.between(Instant.EPOCH, clock.instant());
        return Duration.ofNanos(bucket.take(costNanos, capacity.toNanos(), now));
    }
}
