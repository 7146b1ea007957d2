package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;

import dev.barid.fanout.FanOut;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.GroupCommit;
import dev.barid.infra.db.GroupCommit.Request;
import dev.barid.infra.db.Pool;
import dev.barid.notification.model.NotificationStore;
import dev.barid.queue.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/**
 * Stores concurrent simple requests in one commit, which costs about as much as storing one. It is only a fast path: a
 * request that it fails to store gets a transaction of its own, which reports the reason.
 */
@Component
class IntakeGroupCommit implements AutoCloseable {
    /** The longest time to gather requests between two commits. */
    private static final Duration LINGER = Duration.ofMillis(10);

    private final Map<Pool, GroupCommit<FanOut.Request, Boolean>> writers = Map.of(
            Pool.URGENT_INTAKE, new GroupCommit<>("accept-urgent", LINGER, batch -> write(Pool.URGENT_INTAKE, batch)),
            Pool.INTAKE, new GroupCommit<>("accept", LINGER, batch -> write(Pool.INTAKE, batch)));
    private final NotificationStore store;
    private final FanOut fanOut;
    private final Database database;
    private final Workers workers;

    IntakeGroupCommit(NotificationStore store, FanOut fanOut, Database database, Workers workers) {
        this.workers = workers;
        this.store = store;
        this.fanOut = fanOut;
        this.database = database;
    }

    /** Completes with true once the request is committed. Fails on an outage, when the outcome is unknown. */
    CompletableFuture<Boolean> tryToStore(Pool pool, FanOut.Request request) {
        return requireNonNull(writers.get(pool)).submit(request);
    }

    void flush() {
        writers.values().forEach(GroupCommit::flush);
    }

    private void write(Pool pool, List<Request<FanOut.Request, Boolean>> batch) {
        Set<UUID> stored = commit(pool, batch.stream().map(Request::item).toList());
        // The replies are written while the next batch commits.
        workers.executor()
                .execute(() -> batch.forEach(request -> request.result()
                        .complete(stored.contains(request.item().header().notificationId()))));
    }

    private Set<UUID> commit(Pool pool, List<FanOut.Request> batch) {
        try {
            return database.inTransaction(pool, () -> insert(batch));
        } catch (RuntimeException e) {
            if (Database.isOutage(e) && !Database.isLockTimeout(e)) {
                throw e;
            }
            return Set.of();
        }
    }

    private Set<UUID> insert(List<FanOut.Request> batch) {
        Set<UUID> stored = store.insertWithoutWaiting(
                batch.stream().map(FanOut.Request::row).toList());
        fanOut.start(batch.stream()
                .filter(request -> stored.contains(request.header().notificationId()))
                .toList());
        return stored;
    }

    @Override
    public void close() {
        writers.values().forEach(GroupCommit::close);
    }
}
