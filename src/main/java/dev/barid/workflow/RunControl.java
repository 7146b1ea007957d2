package dev.barid.workflow;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import java.time.Clock;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Carries a cancellation or a resumption to a notification's runs, a set for each entry of the outbox. */
@Component
public class RunControl implements OutboxHandler {
    private static final int SET_SIZE = 2_000;

    private final RunStore store;
    private final RunUnitOfWork unitOfWork;
    private final NotificationStore notifications;
    private final TypeSnapshotStore snapshots;
    private final OutboxEntries outbox;
    private final Database database;
    private final Clock clock;

    RunControl(
            RunStore store,
            RunUnitOfWork unitOfWork,
            NotificationStore notifications,
            TypeSnapshotStore snapshots,
            OutboxEntries outbox,
            Database database,
            Clock clock) {
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.notifications = notifications;
        this.snapshots = snapshots;
        this.outbox = outbox;
        this.database = database;
        this.clock = clock;
    }

    /** In the transaction that changes the notification. */
    public void begin(NotificationHeader header) {
        if (snapshots.of(header).makesRuns()) {
            outbox.addOne(WorkflowLanes.CONTROL, header.tenant(), header.notificationId(), SET_SIZE);
        }
    }

    /** Reaches the first set ahead of the outbox, in a transaction of its own. */
    public void reachFirst(Pool pool, UUID notificationId) {
        database.runInTransaction(pool, () -> reachSet(notificationId));
    }

    @Override
    public List<Lane> lanes() {
        return List.of(WorkflowLanes.CONTROL);
    }

    @Override
    public String step() {
        return "cancel-or-resume-runs";
    }

    @Override
    public void process(List<UUID> notificationIds) {
        for (UUID id : notificationIds) {
            if (reachSet(id)) {
                notifications.find(List.of(id)).forEach(notification -> begin(notification.header()));
            }
        }
    }

    /** Applies the notification's present state. Returns whether more runs may be left. */
    @CanIgnoreReturnValue
    private boolean reachSet(UUID notificationId) {
        ControlState control = notifications
                .pausedOrCancelled(List.of(notificationId))
                .getOrDefault(notificationId, ControlState.ACTIVE);
        if (control == ControlState.PAUSED) {
            return false;
        }
        boolean cancelled = control == ControlState.CANCELLED;
        Set<RunState> affected =
                cancelled ? EnumSet.of(RunState.WAITING, RunState.PAUSED) : EnumSet.of(RunState.PAUSED);
        List<UUID> ids = store.inStates(notificationId, affected, SET_SIZE);
        List<Run> runs = store.lockUnfinished(ids).stream()
                .filter(run -> affected.contains(run.state()))
                .toList();
        Instant now = clock.instant();
        runs.forEach(cancelled ? run -> run.stop(StatusReason.CANCELLED, now) : run -> run.resume(now));
        unitOfWork.save(runs);
        return ids.size() == SET_SIZE;
    }
}
