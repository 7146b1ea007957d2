package dev.barid.queue.timer;

import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneStore;
import dev.barid.queue.Trigger;
import dev.barid.queue.Wakeups;
import dev.barid.queue.Work;
import dev.barid.queue.WorkHandlers;
import dev.barid.queue.WorkStore;
import dev.barid.queue.Workers;
import dev.barid.queue.outbox.Outbox;
import dev.barid.ratelimit.NodeRoles;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Polls this node's lanes. It is the safety net under the wake-ups, and what makes a timer fire. */
@Component
public class Timers {
    private static final int BATCH_SIZE = 500;

    private final Map<Lane, Trigger> timers = new ConcurrentHashMap<>();
    private final Map<Lane, Trigger> leases = new ConcurrentHashMap<>();
    private final WorkHandlers handlers;
    private final Outbox outbox;
    private final LaneStore lanes;
    private final WorkStore store;
    private final LeaseExpiry leaseExpiry;
    private final Wakeups wakeups;
    private final Workers workers;
    private final NodeRoles roles;
    private final Database database;
    private final ThrottledLog failureLog;
    private final Clock clock;

    Timers(
            WorkHandlers handlers,
            Outbox outbox,
            LaneStore lanes,
            WorkStore store,
            LeaseExpiry leaseExpiry,
            Wakeups wakeups,
            Workers workers,
            NodeRoles roles,
            Database database,
            ThrottledLog failureLog,
            Clock clock) {
        this.handlers = handlers;
        this.outbox = outbox;
        this.lanes = lanes;
        this.store = store;
        this.leaseExpiry = leaseExpiry;
        this.wakeups = wakeups;
        this.workers = workers;
        this.roles = roles;
        this.database = database;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    /** Each lane is dealt with on a thread of its own, so a campaign's timers delay no login code's. */
    public void poll() {
        List<Lane> own = Stream.concat(handlers.lanes().stream(), outbox.lanes().stream())
                .filter(lane -> roles.sends(lane.trafficClass()))
                .toList();
        for (LaneStore.Status status : statusOf(own)) {
            if (status.hasReady()) {
                wakeups.wake(status.lane());
            }
            if (status.hasDue()) {
                fire(timers, status.lane(), this::runDue);
            }
            if (status.hasLeases()) {
                fire(leases, status.lane(), leaseExpiry::check);
            }
        }
    }

    private List<LaneStore.Status> statusOf(List<Lane> own) {
        try {
            return database.using(Pool.CAPACITY, () -> lanes.poll(own, clock.instant()));
        } catch (RuntimeException outage) {
            leaseExpiry.startAgain();
            throw outage;
        }
    }

    private void fire(Map<Lane, Trigger> triggers, Lane lane, Consumer<Lane> task) {
        triggers.computeIfAbsent(
                        lane,
                        any -> new Trigger(workers.executor(), () -> {
                            try {
                                task.accept(lane);
                            } catch (RuntimeException | Error e) {
                                failureLog.report("The timers of " + lane, e);
                            }
                        }))
                .fire();
    }

    private void runDue(Lane lane) {
        int found;
        do {
            found = database.inTransaction(lane.trafficClass().pool(), () -> {
                List<Work> due = store.lockDue(lane, clock.instant(), BATCH_SIZE);
                if (handlers.lanes().contains(lane)) {
                    handlers.of(lane).onDue(lane, due);
                } else {
                    outbox.onDue(due);
                }
                return due.size();
            });
        } while (found == BATCH_SIZE);
    }
}
