package dev.barid.notification.delivery;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Isolation;
import dev.barid.dispatch.Release;
import dev.barid.dispatch.Result;
import dev.barid.dispatch.capacity.Nodes;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.provider.AttemptId;
import dev.barid.provider.Failure;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Gives every state that is not final its deadline. */
@Component
class Sweeper {
    private static final int SET_SIZE = 500;
    /** So that a flood of due times does not keep the poll from waking the lanes. */
    private static final int MOST_SETS = 20;

    private final DeliveryStore store;
    private final Ledger ledger;
    private final Outcomes outcomes;
    private final Nodes nodes;
    private final Database database;

    private final Trouble trouble;
    private final Clock clock;

    Sweeper(
            DeliveryStore store,
            Ledger ledger,
            Outcomes outcomes,
            Nodes nodes,
            Database database,
            Trouble trouble,
            Clock clock) {
        this.store = store;
        this.ledger = ledger;
        this.outcomes = outcomes;
        this.nodes = nodes;
        this.database = database;

        this.trouble = trouble;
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
        Isolation.each(parts, Runnable::run, (part, failure) -> trouble.report("Sweeping", failure));
    }

    /** Retries, expiries, fallbacks and the ends of observation windows. */
    private void review(TrafficClass trafficClass) {
        int reviewed = SET_SIZE;
        for (int set = 0; set < MOST_SETS && reviewed == SET_SIZE; set++) {
            reviewed = database.inTransaction(trafficClass.pool(), () -> {
                Instant now = clock.instant();
                List<Delivery> due = store.lockDueForReview(trafficClass, now, SET_SIZE);
                due.forEach(delivery -> delivery.review(now));
                ledger.save(due);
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
            List<Result> silent = lapsed.stream()
                    .filter(delivery -> delivery.state == DeliveryState.SENDING)
                    .map(this::interrupted)
                    .toList();
            lost.forEach(Delivery::makeReady);
            ledger.save(lost);
            if (!silent.isEmpty() && nodes.isSteady()) {
                outcomes.record(trafficClass, silent);
            }
        });
    }

    private Result interrupted(Delivery delivery) {
        Claim claim = delivery.claim().orElseThrow();
        return new Result(
                new Release(delivery.plan().lane(), claim.account(), delivery.release, false, List.of(delivery.id())),
                new AttemptId(delivery.id(), delivery.tries.calls()),
                null,
                claim.at(),
                clock.instant(),
                Failure.NO_ANSWER.outcome("interrupted"));
    }
}
