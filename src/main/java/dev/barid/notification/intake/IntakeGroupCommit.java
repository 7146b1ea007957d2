package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.delivery.fanout.FanOut;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.GroupCommit;
import dev.barid.infra.db.GroupCommit.Request;
import dev.barid.infra.db.Pool;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Stores the plain requests that are waiting in one commit, which costs about what one of them would. It is only a
 * short cut: a request that it does not store goes on to a transaction of its own, which finds out why.
 */
@Component
class IntakeGroupCommit implements AutoCloseable {
    /** Of requests that are not transactional. */
    private static final Duration LINGER = Duration.ofMillis(10);

    private record Entry(NotificationStore.NewNotification fresh, int weight) {
        NotificationHeader header() {
            return fresh.notification().header();
        }
    }

    private final Map<Pool, GroupCommit<Entry, Boolean>> writers = Map.of(
            Pool.URGENT_INTAKE,
                    new GroupCommit<>("accept-urgent", set -> write(Pool.URGENT_INTAKE, set, Duration.ZERO)),
            Pool.INTAKE, new GroupCommit<>("accept", set -> write(Pool.INTAKE, set, LINGER)));
    private final NotificationStore store;
    private final FanOut fanOut;
    private final Database database;

    IntakeGroupCommit(NotificationStore store, FanOut fanOut, Database database) {
        this.store = store;
        this.fanOut = fanOut;
        this.database = database;
    }

    /** True once it is committed. An outage is thrown, as it leaves that in doubt. */
    boolean tryToStore(Pool pool, NotificationStore.NewNotification fresh, int weight) {
        return requireNonNull(writers.get(pool)).await(new Entry(fresh, weight));
    }

    private Duration write(Pool pool, List<Request<Entry, Boolean>> set, Duration rest) {
        Set<UUID> stored = commit(pool, set.stream().map(Request::item).toList());
        set.forEach(request -> request.result()
                .complete(stored.contains(request.item().header().notificationId())));
        return set.size() == 1 ? Duration.ZERO : rest;
    }

    private Set<UUID> commit(Pool pool, List<Entry> set) {
        try {
            return database.inTransaction(pool, () -> insert(set));
        } catch (DataAccessException e) {
            if (Database.isOutage(e) && !Database.isLockTimeout(e)) {
                throw e;
            }
            return Set.of();
        }
    }

    private Set<UUID> insert(List<Entry> set) {
        Set<UUID> stored =
                store.insertWithoutWaiting(set.stream().map(Entry::fresh).toList());
        fanOut.enqueue(set.stream()
                .filter(entry -> stored.contains(entry.header().notificationId()))
                .collect(toMap(Entry::header, Entry::weight, (same, again) -> same, LinkedHashMap::new)));
        return stored;
    }

    @Override
    public void close() {
        writers.values().forEach(GroupCommit::close);
    }
}
