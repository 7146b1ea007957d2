package dev.barid.notification.model;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.infra.memory.HeapShare;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Supplier;

/** Caches what all of a notification's messages share, such as attachments, for a minute and within a byte limit. */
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

    /** A value larger than the cache is cached too, or it would be decrypted again for each recipient. */
    public V get(UUID notificationId, long footprint, Supplier<V> load) {
        // Loaded outside the cache's lock, or a thread with a connection could wait for a thread that needs one.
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
