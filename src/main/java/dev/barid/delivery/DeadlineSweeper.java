package dev.barid.delivery;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.Failure;
import dev.barid.queue.CallResult;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.LaneMessage;
import dev.barid.ratelimit.NodeHeartbeats;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gives every state that is not final its deadline. */
@Component
class DeadlineSweeper {
    private static final int SET_SIZE = 500;
    /** So that a flood of due times does not keep the poll from waking the lanes. */
    private static final int MOST_SETS = 20;

    private final DeliveryStore store;
    private final DeliveryUnitOfWork unitOfWork;
    private final CallResultHandler resultHandler;
    private final NodeHeartbeats heartbeats;
    private final Database database;

    private final ThrottledLog failureLog;
    private final Clock clock;

    DeadlineSweeper(
            DeliveryStore store,
            DeliveryUnitOfWork unitOfWork,
            CallResultHandler resultHandler,
            NodeHeartbeats heartbeats,
            Database database,
            ThrottledLog failureLog,
            Clock clock) {
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.resultHandler = resultHandler;
        this.heartbeats = heartbeats;
        this.database = database;

        this.failureLog = failureLog;
        this.clock = clock;
    }

    /** If one part fails, the other still runs, and the lanes are still woken. */
    void sweep(TrafficClass trafficClass, LaneStore.Pulse pulse) {
        var parts = new ArrayList<Runnable>();
        if (pulse.leasesLapsed()) {
            parts.add(() -> reclaim(trafficClass));
        }
        if (pulse.reviewsDue()) {
            parts.add(() -> review(trafficClass));
        }
        FailureIsolation.each(parts, Runnable::run, (part, failure) -> failureLog.report("Sweeping", failure));
    }

    /** Retries, expiries, fallbacks and the ends of observation windows. */
    private void review(TrafficClass trafficClass) {
        int reviewed = SET_SIZE;
        for (int set = 0; set < MOST_SETS && reviewed == SET_SIZE; set++) {
            reviewed = database.inTransaction(trafficClass.pool(), () -> {
                Instant now = clock.instant();
                List<Delivery> due = store.lockDueForReview(trafficClass, now, SET_SIZE);
                due.forEach(delivery -> delivery.review(now));
                unitOfWork.save(due);
                return due.size();
            });
        }
    }

    /** Work that the broker lost is released again. A call whose node went silent may have arrived. */
    private void reclaim(TrafficClass trafficClass) {
        database.runInTransaction(trafficClass.pool(), () -> {
            List<Delivery> lapsed = store.lockWithLapsedLease(trafficClass, SET_SIZE * MOST_SETS);
            List<Delivery> lost = lapsed.stream()
                    .filter(delivery -> delivery.state == DeliveryState.QUEUED)
                    .toList();
            List<CallResult> silent = lapsed.stream()
                    .filter(delivery -> delivery.state == DeliveryState.SENDING)
                    .map(this::interrupted)
                    .toList();
            lost.forEach(Delivery::makeReady);
            unitOfWork.save(lost);
            if (!silent.isEmpty() && heartbeats.isSteady()) {
                resultHandler.record(trafficClass, silent);
            }
        });
    }

    private CallResult interrupted(Delivery delivery) {
        Claim claim = delivery.claim().orElseThrow();
        return new CallResult(
                new LaneMessage(
                        delivery.plan().lane(), claim.account(), delivery.release, false, List.of(delivery.id())),
                new AttemptId(delivery.id(), delivery.tries.calls()),
                null,
                claim.at(),
                clock.instant(),
                Failure.NO_ANSWER.outcome("interrupted"));
    }
}
