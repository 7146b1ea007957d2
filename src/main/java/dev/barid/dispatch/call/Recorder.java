package dev.barid.dispatch.call;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.Backlog;
import dev.barid.dispatch.Backlogs;
import dev.barid.dispatch.Isolation;
import dev.barid.dispatch.Result;
import dev.barid.dispatch.capacity.Capacities;
import dev.barid.dispatch.capacity.Capacity;
import dev.barid.dispatch.capacity.Permit;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.SetWriter;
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
class Recorder implements AutoCloseable {
    private static final Duration REST = Duration.ofMillis(40);
    private static final Duration AFTER_AN_OUTAGE = Duration.ofMillis(250);

    private record Entry(Call call, Result result) {}

    private final Map<TrafficClass, SetWriter<Entry>> writers = new EnumMap<>(TrafficClass.class);
    private final Backlogs backlogs;
    private final Capacities capacities;
    private final Trouble trouble;

    Recorder(Backlogs backlogs, Capacities capacities, Trouble trouble) {
        this.backlogs = backlogs;
        this.capacities = capacities;
        this.trouble = trouble;
        for (TrafficClass trafficClass : TrafficClass.values()) {
            writers.put(trafficClass, new SetWriter<>("record-" + trafficClass, set -> write(trafficClass, set)));
        }
    }

    void submit(Call call, Result result) {
        requireNonNull(writers.get(call.trafficClass())).add(new Entry(call, result));
    }

    private Duration write(TrafficClass trafficClass, List<Entry> set) throws InterruptedException {
        Map<Backlog, List<Entry>> byBacklog = set.stream()
                .collect(groupingBy(entry -> backlogs.of(entry.call().release().lane())));
        // Each by itself, so that an outage does not record again what another has committed.
        for (var own : byBacklog.entrySet()) {
            while (!commit(trafficClass, own.getKey(), own.getValue())) {
                Thread.sleep(AFTER_AN_OUTAGE.toMillis());
            }
        }
        Map<Capacity, List<Permit>> permits = set.stream()
                .map(Entry::call)
                .collect(groupingBy(
                        call -> capacities.of(call.account(), call.trafficClass()), mapping(Call::permit, toList())));
        boolean awaited = permits.keySet().stream().anyMatch(Capacity::isShortOfSlots);
        permits.forEach(Capacity::finish);
        return awaited ? Duration.ZERO : REST;
    }

    /** A result that cannot be written is dropped: its lease runs out, and its work becomes unknown. */
    private boolean commit(TrafficClass trafficClass, Backlog backlog, List<Entry> set) {
        try {
            Isolation.run(
                    set,
                    some -> backlog.record(
                            trafficClass, some.stream().map(Entry::result).toList()),
                    (entry, failure) -> entry.call().report(trouble, "Recording a result", failure));
            return true;
        } catch (RuntimeException outage) {
            trouble.report("Recording results", outage);
            return false;
        }
    }

    @Override
    public void close() {
        writers.values().forEach(SetWriter::close);
    }
}
