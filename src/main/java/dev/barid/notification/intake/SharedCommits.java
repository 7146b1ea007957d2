package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.fanout.FanOut;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.database.SetWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Stores the plain requests that are waiting in one commit, which costs about what one of them would. It is only a
 * short cut: a request that it does not store goes on to a transaction of its own, which finds out why.
 */
@Component
class SharedCommits implements AutoCloseable {
    /** Of requests that are not transactional. */
    private static final Duration REST = Duration.ofMillis(10);

    private record Entry(NotificationStore.Fresh fresh, int recipients, CompletableFuture<Boolean> stored) {
        Origin origin() {
            return fresh.notification().origin();
        }
    }

    private final Map<Pool, SetWriter<Entry>> writers = Map.of(
            Pool.URGENT_INTAKE, new SetWriter<>("accept-urgent", set -> write(Pool.URGENT_INTAKE, set, Duration.ZERO)),
            Pool.INTAKE, new SetWriter<>("accept", set -> write(Pool.INTAKE, set, REST)));
    private final NotificationStore store;
    private final FanOut fanOut;
    private final Database database;

    SharedCommits(NotificationStore store, FanOut fanOut, Database database) {
        this.store = store;
        this.fanOut = fanOut;
        this.database = database;
    }

    /** True once it is committed. An outage is thrown, as it leaves that in doubt. */
    boolean tryToStore(Pool pool, NotificationStore.Fresh fresh, int recipients) {
        var entry = new Entry(fresh, recipients, new CompletableFuture<>());
        requireNonNull(writers.get(pool)).add(entry);
        try {
            return entry.stored().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException outage ? outage : e;
        }
    }

    private Duration write(Pool pool, List<Entry> set, Duration rest) {
        try {
            Set<UUID> stored = database.inTransaction(pool, () -> insert(set));
            set.forEach(entry ->
                    entry.stored().complete(stored.contains(entry.origin().notificationId())));
        } catch (RuntimeException | Error e) {
            // Whatever it is, as every request waits for this thread.
            boolean rolledBack =
                    e instanceof DataAccessException && (Database.isLockTimeout(e) || !Database.isOutage(e));
            set.forEach(entry -> {
                if (rolledBack) {
                    entry.stored().complete(false);
                } else {
                    entry.stored().completeExceptionally(e);
                }
            });
        }
        return set.size() == 1 ? Duration.ZERO : rest;
    }

    private Set<UUID> insert(List<Entry> set) {
        Set<UUID> stored =
                store.insertUnlessAwaited(set.stream().map(Entry::fresh).toList());
        fanOut.startLater(set.stream()
                .filter(entry -> stored.contains(entry.origin().notificationId()))
                .collect(toMap(Entry::origin, Entry::recipients, (same, again) -> same, LinkedHashMap::new)));
        return stored;
    }

    @Override
    public void close() {
        writers.values().forEach(SetWriter::close);
    }
}
