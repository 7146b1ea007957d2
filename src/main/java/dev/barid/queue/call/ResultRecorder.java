package dev.barid.queue.call;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.barid.account.RateLimiters;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.BatchWriter;
import dev.barid.queue.CallResult;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.WorkQueue;
import dev.barid.queue.WorkQueues;
import dev.barid.ratelimit.Permit;
import dev.barid.ratelimit.RateLimiter;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/**
 * One writer for each class commits whichever results have come in. Only that frees their call slots, so a crash
 * leaves no more in doubt than there are slots, and an outage of the database stops the calls.
 */
@Component
class ResultRecorder implements AutoCloseable {
    private static final Duration REST = Duration.ofMillis(40);
    private static final Duration AFTER_AN_OUTAGE = Duration.ofMillis(250);

    private record Entry(ProviderCall call, CallResult result) {}

    private final Map<TrafficClass, BatchWriter<Entry>> writers = new EnumMap<>(TrafficClass.class);
    private final WorkQueues workQueues;
    private final RateLimiters rateLimiters;
    private final ThrottledLog failureLog;

    ResultRecorder(WorkQueues workQueues, RateLimiters rateLimiters, ThrottledLog failureLog) {
        this.workQueues = workQueues;
        this.rateLimiters = rateLimiters;
        this.failureLog = failureLog;
        for (TrafficClass trafficClass : TrafficClass.values()) {
            writers.put(trafficClass, new BatchWriter<>("record-" + trafficClass, set -> write(trafficClass, set)));
        }
    }

    void submit(ProviderCall call, CallResult callResult) {
        requireNonNull(writers.get(call.trafficClass())).add(new Entry(call, callResult));
    }

    private Duration write(TrafficClass trafficClass, List<Entry> set) throws InterruptedException {
        Map<WorkQueue, List<Entry>> byBacklog = set.stream()
                .collect(
                        groupingBy(entry -> workQueues.of(entry.call().release().lane())));
        // Each by itself, so that an outage does not record again what another has committed.
        for (var own : byBacklog.entrySet()) {
            while (!commit(trafficClass, own.getKey(), own.getValue())) {
                Thread.sleep(AFTER_AN_OUTAGE.toMillis());
            }
        }
        Map<RateLimiter, List<Permit>> permits = set.stream()
                .map(Entry::call)
                .collect(groupingBy(
                        call -> rateLimiters.of(call.account(), call.trafficClass()),
                        mapping(ProviderCall::permit, toList())));
        boolean awaited = permits.keySet().stream().anyMatch(RateLimiter::isShortOfSlots);
        permits.forEach(RateLimiter::finish);
        return awaited ? Duration.ZERO : REST;
    }

    /** A result that cannot be written is dropped: its lease runs out, and its work becomes unknown. */
    private boolean commit(TrafficClass trafficClass, WorkQueue workQueue, List<Entry> set) {
        try {
            FailureIsolation.run(
                    set,
                    some -> workQueue.record(
                            trafficClass, some.stream().map(Entry::result).toList()),
                    (entry, failure) -> entry.call().report(failureLog, "Recording a result", failure));
            return true;
        } catch (RuntimeException outage) {
            failureLog.report("Recording results", outage);
            return false;
        }
    }

    @Override
    public void close() {
        writers.values().forEach(BatchWriter::close);
    }
}
