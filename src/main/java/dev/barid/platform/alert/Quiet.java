package dev.barid.platform.alert;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.ConcurrentMap;

/** Lets something that keeps happening be logged once in a while. */
final class Quiet {
    private final ConcurrentMap<String, Boolean> recent;

    Quiet(Duration interval) {
        this.recent = Caffeine.newBuilder()
                .expireAfterWrite(interval)
                .<String, Boolean>build()
                .asMap();
    }

    boolean isFirst(String key) {
        return recent.putIfAbsent(key, true) == null;
    }
}
