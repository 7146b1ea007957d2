package dev.barid.delivery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.queue.CallResult;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.Lease;
import dev.barid.queue.WorkStore;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Commits the results of calls. Nearly every delivery is just as it was claimed, and so need not be read again. */
@Component
class CallResultHandler {
    private static final Logger LOG = LoggerFactory.getLogger(CallResultHandler.class);
    private static final CallOutcome INTERRUPTED = Failure.NO_ANSWER.outcome("interrupted");

    private record Ended(DeliveryJob.Item item, AttemptResult result) {
        UUID id() {
            return result.attempt().work();
        }
    }

    private final WorkStore work;
    private final DeliveryStore store;
    private final AttemptOutcomes outcomes;
    private final DeliveryMessages messages;
    private final ThrottledLog failureLog;
    private final Database database;
    private final Clock clock;
    private final DeliveryTraces traces;

    CallResultHandler(
            WorkStore work,
            DeliveryStore store,
            AttemptOutcomes outcomes,
            DeliveryMessages messages,
            ThrottledLog failureLog,
            Database database,
            Clock clock,
            DeliveryTraces traces) {
        this.work = work;
        this.store = store;
        this.outcomes = outcomes;
        this.messages = messages;
        this.failureLog = failureLog;
        this.database = database;
        this.clock = clock;
        this.traces = traces;
    }

    /** The others get a transaction of their own, so that each takes its locks in the order of the ids. */
    void record(TrafficClass trafficClass, List<CallResult> callResults) {
        List<Ended> all = endedOf(callResults);
        // Read first, as a failure after the commit would have the results recorded twice.
        Map<UUID, String> traced = database.using(
                trafficClass.pool(),
                () -> traces.parentsOf(all.stream().map(ended -> ended.item().delivery())));
        List<Ended> others = database.inTransaction(trafficClass.pool(), () -> recordUntouched(trafficClass, all));
        if (!others.isEmpty()) {
            database.runInTransaction(trafficClass.pool(), () -> recordTouched(trafficClass, others));
        }
        if (!traced.isEmpty()) {
            all.forEach(ended -> traces.record(ended.item().delivery().plan(), ended.result(), traced));
        }
    }

    /** A late result for a delivery that is only in history is dropped while a worker is down, or it would hold up all others. */
    private void recordTouched(TrafficClass trafficClass, List<Ended> touched) {
        List<Delivery> locked =
                store.lockReachable(touched.stream().map(Ended::id).toList());
        Set<UUID> found = locked.stream().map(Delivery::id).collect(toSet());
        touched.stream()
                .filter(ended -> !found.contains(ended.id()))
                .forEach(ended -> LOG.warn(
                        "Attempt {} ended as {}, but its delivery cannot be read and keeps its state",
                        ended.result().attempt(),
                        ended.result().outcome().label()));
        outcomes.apply(
                trafficClass,
                locked,
                touched.stream()
                        .filter(ended -> found.contains(ended.id()))
                        .map(Ended::result)
                        .toList());
    }

    private List<Ended> endedOf(List<CallResult> callResults) {
        var all = new ArrayList<Ended>(callResults.size());
        for (CallResult call : callResults) {
            var job = (DeliveryJob) call.job();
            for (int index = 0; index < job.items(); index++) {
                DeliveryJob.Item item = job.deliveries().get(index);
                CallOutcome outcome = job.outcomeOf(index, call.outcome());
                boolean needsHash = outcome instanceof CallOutcome.Accepted accepted
                        ? accepted.messageId() == null
                        : item.delivery().tries.maybeSent()
                                || outcome.failedAs(Failure::mayHaveBeenSent).isPresent();
                String hash = needsHash ? messages.hashOf(item.message().content()) : null;
                all.add(new Ended(
                        item,
                        new AttemptResult(
                                item.message().attempt(), call.lease(), call.probe(), call.endedAt(), outcome, hash)));
            }
        }
        return all;
    }

    /** Returns the others. A large addressee is among them, as it has to be fetched from its row. */
    private List<Ended> recordUntouched(TrafficClass trafficClass, List<Ended> all) {
        var leases = new HashMap<UUID, Lease>();
        for (Ended ended : all) {
            if (ended.item().delivery().plan().addressee().isSmall()) {
                leases.put(ended.id(), ended.result().lease());
            }
        }
        Set<UUID> untouched = work.removeUntouched(leases);

        var deliveries = new ArrayList<Delivery>();
        var results = new ArrayList<AttemptResult>();
        var others = new ArrayList<Ended>();
        for (Ended ended : all) {
            Lease lease = ended.result().lease();
            if (untouched.contains(ended.id()) && lease.equals(leases.get(ended.id()))) {
                // A copy, as the transaction may have to be repeated.
                Delivery delivery = ended.item().delivery().copy();
                delivery.claimed(lease, ended.item().message().from());
                delivery.hasWork = false;
                deliveries.add(delivery);
                results.add(ended.result());
            } else {
                others.add(ended);
            }
        }
        outcomes.apply(trafficClass, deliveries, results);
        return others;
    }

    /** In the transaction that has locked them. Their node went silent, so each call may have arrived. */
    void recordInterrupted(TrafficClass trafficClass, List<Delivery> claimed) {
        Function<UUID, DeliveryMessages.Shared> shared = messages.sharedOf(claimed);
        var hashes = new HashMap<UUID, String>();
        FailureIsolation.each(
                claimed,
                delivery -> hashes.put(delivery.id(), messages.hashOf(delivery, shared)),
                (delivery, failure) ->
                        failureLog.report("Preparing a look-up", failure, DeliveryMetrics.LOG_KEY, delivery.id()));
        Instant now = clock.instant();
        outcomes.apply(
                trafficClass,
                claimed,
                claimed.stream()
                        .map(delivery -> new AttemptResult(
                                new AttemptId(delivery.id(), delivery.tries.calls()),
                                requireNonNull(delivery.lease),
                                false,
                                now,
                                INTERRUPTED,
                                hashes.get(delivery.id())))
                        .toList());
    }
}
