package dev.barid.notification.model;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.infra.memory.HeapShare;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;

/** Keeps for a minute what all of a notification's messages need, such as its attachments. It is bounded in bytes. */
public final class NotificationCache<V> {
    private static final long CAPACITY = HeapShare.CACHE.bytes();

    private record Entry<V>(V value, int weight) {}

    private final Cache<UUID, Entry<V>> entries = Caffeine.newBuilder()
            .maximumWeight(CAPACITY)
            .weigher((UUID id, Entry<V> entry) -> entry.weight())
            .expireAfterWrite(Duration.ofMinutes(1))
            // Evicts on the caller's thread, so that the cache cannot outgrow its bound on a busy machine.
            .executor(Runnable::run)
            .build();

    /** One value that is larger than the cache is kept too, or it would be opened for each recipient. */
    public V get(UUID notificationId, long footprint, Supplier<V> load) {
        // Not loaded under the cache's lock: a thread that holds a connection would wait for one that needs it.
        Entry<V> entry = entries.getIfPresent(notificationId);
        if (entry == null) {
            entry = new Entry<>(load.get(), (int) Math.min(footprint, CAPACITY / 3 * 2));
            entries.put(notificationId, entry);
        }
        return entry.value();
    }

    void remove(UUID notificationId) {
        entries.invalidate(notificationId);
    }
}
