package dev.barid.queue.call;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.BatchWriter;
import dev.barid.infra.db.BatchWriter.Linger;
import dev.barid.infra.db.Database;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.queue.CallResult;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.Lane;
import dev.barid.queue.LaneLag;
import dev.barid.queue.LeaseStore;
import dev.barid.queue.WorkHandlers;
import dev.barid.ratelimit.RateLimiter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * One writer for each class commits whichever results have come in. Only that frees their call slots, so a crash
 * leaves no more in doubt than there are slots, and an outage of the database stops the calls.
 */
@Component
class ResultRecorder implements AutoCloseable {
    private static final Duration LINGER = Duration.ofMillis(40);

    /** While calls wait for slots, a linger keeps slots empty. It then lasts at most this part of a call's time. */
    private static final int PART_OF_A_CALL = 8;

    private static final int FULL_BATCH = 1_000;
    private static final Duration AFTER_AN_OUTAGE = Duration.ofMillis(250);

    record Ended(ProviderCall call, RateLimiter limiter, CallResult result) {}

    private final Map<TrafficClass, BatchWriter<Ended>> writers = new EnumMap<>(TrafficClass.class);
    private final WorkHandlers handlers;
    private final LeaseStore leases;
    private final CallsInFlight inFlight;
    private final CallMetrics metrics;
    private final LaneLag lag;
    private final Clock clock;
    private final Database database;
    private final ThrottledLog failureLog;

    ResultRecorder(
            WorkHandlers handlers,
            LeaseStore leases,
            CallsInFlight inFlight,
            CallMetrics metrics,
            LaneLag lag,
            Clock clock,
            Database database,
            ThrottledLog failureLog) {
        this.handlers = handlers;
        this.leases = leases;
        this.inFlight = inFlight;
        this.metrics = metrics;
        this.lag = lag;
        this.clock = clock;
        this.database = database;
        this.failureLog = failureLog;
        for (TrafficClass trafficClass : TrafficClass.values()) {
            writers.put(trafficClass, new BatchWriter<>("record-" + trafficClass, batch -> write(trafficClass, batch)));
        }
    }

    void submit(ProviderCall call, RateLimiter limiter, CallOutcome outcome, Instant endedAt) {
        ClaimedCalls claim = call.claim;
        requireNonNull(writers.get(claim.trafficClass()))
                .add(new Ended(
                        call, limiter, new CallResult(call.job, claim.lease(), claim.probe(), endedAt, outcome)));
    }

    private Linger write(TrafficClass trafficClass, List<Ended> batch) throws InterruptedException {
        var byClaim = new IdentityHashMap<ClaimedCalls, List<Ended>>();
        var byLane = new HashMap<Lane, List<Ended>>();
        for (Ended ended : batch) {
            byClaim.computeIfAbsent(ended.call().claim, any -> new ArrayList<>())
                    .add(ended);
            byLane.computeIfAbsent(ended.call().claim.lane(), any -> new ArrayList<>())
                    .add(ended);
        }
        byClaim.forEach(metrics::count);
        // Each lane by itself, so that an outage does not record again what another has committed.
        for (Map.Entry<Lane, List<Ended>> own : byLane.entrySet()) {
            while (!commit(own.getKey(), own.getValue())) {
                Thread.sleep(AFTER_AN_OUTAGE.toMillis());
            }
            CallResult middle = middleOf(own.getValue());
            lag.recorded(own.getKey(), middle.lease().claimedAt(), middle.endedAt(), clock.instant());
        }
        endLeases(trafficClass, byClaim);
        return free(batch, byClaim);
    }

    /** A result that cannot be written is dropped: its lease runs out, and its work becomes unknown. */
    private boolean commit(Lane lane, List<Ended> batch) {
        try {
            FailureIsolation.run(
                    batch,
                    some -> handlers.of(lane)
                            .record(lane, some.stream().map(Ended::result).toList()),
                    (ended, failure) -> {
                        ended.call().report(failureLog, "Recording a result", failure);
                        ended.call().claim.unrecorded().incrementAndGet();
                    });
            return true;
        } catch (RuntimeException outage) {
            failureLog.report("Recording results", outage);
            return false;
        }
    }

    private void endLeases(TrafficClass trafficClass, Map<ClaimedCalls, List<Ended>> byClaim) {
        var finished = new ArrayList<Long>();
        byClaim.forEach((claim, recorded) -> {
            if (claim.unrecorded().addAndGet(-recorded.size()) == 0) {
                finished.add(claim.lease().id());
            }
        });
        try {
            if (!finished.isEmpty()) {
                database.run(trafficClass.pool(), () -> leases.end(finished));
            }
        } catch (RuntimeException outage) {
            failureLog.report("Ending leases", outage);
        }
    }

    private Linger free(List<Ended> batch, Map<ClaimedCalls, List<Ended>> byClaim) {
        boolean awaited = false;
        for (Map.Entry<ClaimedCalls, List<Ended>> own : byClaim.entrySet()) {
            List<Ended> recorded = own.getValue();
            RateLimiter limiter = recorded.get(0).limiter();
            awaited |= limiter.isShortOfSlots();
            inFlight.remove(
                    own.getKey(),
                    recorded.stream().map(ended -> ended.call().job).toList());
            limiter.finish(recorded.stream().map(ended -> ended.call().permit).toList());
        }
        if (!awaited) {
            return new Linger(LINGER, FULL_BATCH);
        }
        CallResult middle = middleOf(batch);
        Duration part =
                Duration.between(middle.lease().claimedAt(), middle.endedAt()).dividedBy(PART_OF_A_CALL);
        return new Linger(Collections.min(List.of(part, LINGER)), FULL_BATCH);
    }

    /** Stands for the batch's times. */
    private static CallResult middleOf(List<Ended> batch) {
        return batch.get(batch.size() / 2).result();
    }

    @Override
    public void close() {
        writers.values().forEach(BatchWriter::close);
    }
}
