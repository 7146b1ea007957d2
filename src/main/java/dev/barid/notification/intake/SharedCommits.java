package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.fanout.FanOut;
import dev.barid.platform.database.AnsweringWriter;
import dev.barid.platform.database.AnsweringWriter.Asked;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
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
class SharedCommits implements AutoCloseable {
    /** Of requests that are not transactional. */
    private static final Duration REST = Duration.ofMillis(10);

    private record Entry(NotificationStore.Fresh fresh, int weight) {
        Origin origin() {
            return fresh.notification().origin();
        }
    }

    private final Map<Pool, AnsweringWriter<Entry, Boolean>> writers = Map.of(
            Pool.URGENT_INTAKE,
                    new AnsweringWriter<>("accept-urgent", set -> write(Pool.URGENT_INTAKE, set, Duration.ZERO)),
            Pool.INTAKE, new AnsweringWriter<>("accept", set -> write(Pool.INTAKE, set, REST)));
    private final NotificationStore store;
    private final FanOut fanOut;
    private final Database database;

    SharedCommits(NotificationStore store, FanOut fanOut, Database database) {
        this.store = store;
        this.fanOut = fanOut;
        this.database = database;
    }

    /** True once it is committed. An outage is thrown, as it leaves that in doubt. */
    boolean tryToStore(Pool pool, NotificationStore.Fresh fresh, int weight) {
        return requireNonNull(writers.get(pool)).await(new Entry(fresh, weight));
    }

    private Duration write(Pool pool, List<Asked<Entry, Boolean>> set, Duration rest) {
        Set<UUID> stored = commit(pool, set.stream().map(Asked::item).toList());
        set.forEach(asked ->
                asked.answer().complete(stored.contains(asked.item().origin().notificationId())));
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
                store.insertUnlessAwaited(set.stream().map(Entry::fresh).toList());
        fanOut.startLater(set.stream()
                .filter(entry -> stored.contains(entry.origin().notificationId()))
                .collect(toMap(Entry::origin, Entry::weight, (same, again) -> same, LinkedHashMap::new)));
        return stored;
    }

    @Override
    public void close() {
        writers.values().forEach(AnsweringWriter::close);
    }
}
