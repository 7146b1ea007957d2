package dev.barid.infra.alert;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.ConcurrentMap;

/** Lets something that keeps happening be logged once in a while. */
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
