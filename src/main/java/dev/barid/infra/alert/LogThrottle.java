package dev.barid.infra.alert;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.ConcurrentMap;

/** Allows one log line for each key in each interval. */
final class LogThrottle {
    private final ConcurrentMap<String, Boolean> recent;

    LogThrottle(Duration interval) {
        this.recent = Caffeine.newBuilder()
                .expireAfterWrite(interval)
                .<String, Boolean>build()
                .asMap();
    }

    boolean shouldLog(String key) {
        return recent.putIfAbsent(key, true) == null;
    }
}
