package dev.barid.dispatch.call;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Isolation;
import dev.barid.dispatch.Result;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.capacity.Capacity;
import dev.barid.platform.alert.Trouble;
import dev.barid.provider.Account;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * One writer for each class commits whichever results have come in. Only that frees their call slots, so a crash
 * leaves no more in doubt than there are slots, and an outage of the database stops the calls.
 */
@Component
class Recorder implements AutoCloseable {
    private static final int LARGEST_SET = 1_000;
    /** Between two writes, unless callers wait for the slots. Without it, a steady stream is written a row at a time. */
    private static final Duration REST = Duration.ofMillis(40);

    private static final Duration AFTER_AN_OUTAGE = Duration.ofMillis(250);
    private static final Duration LAST_WRITES = Duration.ofSeconds(10);

    private record Entry(Account account, Result result) {}

    private final Map<TrafficClass, BlockingQueue<Entry>> waiting = new EnumMap<>(TrafficClass.class);
    private final ExecutorService writers = Executors.newCachedThreadPool(new CustomizableThreadFactory("record-"));
    private final Backlogs backlogs;
    private final Capacities capacities;
    private final Trouble trouble;

    Recorder(Backlogs backlogs, Capacities capacities, Trouble trouble) {
        this.backlogs = backlogs;
        this.capacities = capacities;
        this.trouble = trouble;
        for (TrafficClass trafficClass : TrafficClass.values()) {
            var queue = new LinkedBlockingQueue<Entry>();
            waiting.put(trafficClass, queue);
            writers.execute(() -> keepWriting(trafficClass, queue));
        }
    }

    void submit(Account account, Result result) {
        requireNonNull(waiting.get(result.release().lane().trafficClass())).add(new Entry(account, result));
    }

    private void keepWriting(TrafficClass trafficClass, BlockingQueue<Entry> queue) {
        try {
            while (!writers.isShutdown() || !queue.isEmpty()) {
                Entry first = queue.poll(200, TimeUnit.MILLISECONDS);
                if (first != null) {
                    var set = new ArrayList<>(List.of(first));
                    queue.drainTo(set, LARGEST_SET - 1);
                    while (!write(trafficClass, set)) {
                        Thread.sleep(AFTER_AN_OUTAGE.toMillis());
                    }
                    Map<Capacity, Long> slots =
                            set.stream().collect(groupingBy(entry -> capacities.of(entry.account()), counting()));
                    boolean awaited = slots.keySet().stream().anyMatch(Capacity::isShortOfSlots);
                    slots.forEach((capacity, count) -> capacity.free(trafficClass, Math.toIntExact(count)));
                    Thread.sleep(awaited ? 0 : REST.toMillis());
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** A result that cannot be written is dropped: its lease runs out, and its work becomes unknown. */
    private boolean write(TrafficClass trafficClass, List<Entry> set) {
        try {
            set.stream()
                    .map(Entry::result)
                    .collect(groupingBy(result -> backlogs.of(result.release().lane())))
                    .forEach((backlog, results) -> Isolation.run(
                            results,
                            some -> backlog.record(trafficClass, some),
                            (result, failure) -> trouble.report("Recording a result", failure)));
            return true;
        } catch (RuntimeException outage) {
            trouble.report("Recording results", outage);
            return false;
        }
    }

    @Override
    public void close() throws InterruptedException {
        writers.shutdown();
        if (!writers.awaitTermination(LAST_WRITES.toSeconds(), TimeUnit.SECONDS)) {
            writers.shutdownNow();
        }
    }
}
