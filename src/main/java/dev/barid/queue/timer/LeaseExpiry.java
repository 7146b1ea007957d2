package dev.barid.queue.timer;

import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.Lane;
import dev.barid.queue.LeaseStore;
import dev.barid.queue.WorkHandlers;
import dev.barid.queue.WorkStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/**
 * Takes back the leases of nodes that have gone silent. A lease runs out when this node has seen it for its whole
 * duration, by the monotonic clock, so no step of any wall clock can shorten or lengthen one.
 */
@Component
class LeaseExpiry {
    private final Map<Lane, Map<Long, Long>> firstSeen = new ConcurrentHashMap<>();
    private final LeaseStore leases;
    private final WorkStore store;
    private final WorkHandlers handlers;
    private final Database database;
    private final ThrottledLog failureLog;

    LeaseExpiry(LeaseStore leases, WorkStore store, WorkHandlers handlers, Database database, ThrottledLog failureLog) {
        this.failureLog = failureLog;
        this.leases = leases;
        this.store = store;
        this.handlers = handlers;
        this.database = database;
    }

    /** After an outage, an old lease is no sign of a dead node: its holder is about to write what it could not. */
    void startAgain() {
        firstSeen.clear();
    }

    /** Never called twice at once for one lane. */
    void check(Lane lane) {
        Pool pool = lane.trafficClass().pool();
        Map<Long, Duration> durations = database.using(pool, () -> leases.durationsIn(lane));
        Map<Long, Long> seen = firstSeen.computeIfAbsent(lane, any -> new HashMap<>());
        seen.keySet().retainAll(durations.keySet());
        long now = System.nanoTime();
        var lapsed = new ArrayList<Long>();
        durations.forEach((id, duration) -> {
            if (now - seen.computeIfAbsent(id, any -> now) >= duration.toNanos()) {
                lapsed.add(id);
            }
        });
        FailureIsolation.each(
                lapsed,
                id -> database.runInTransaction(pool, () -> takeBack(lane, id)),
                (id, failure) -> failureLog.report("Taking back a lease of " + lane, failure));
    }

    /** Work that is busy keeps its lease until the next check. */
    private void takeBack(Lane lane, long id) {
        handlers.of(lane).onLapsed(lane, store.read(leases.lockWorkOf(id)));
        leases.removeIfUnused(id);
    }
}
