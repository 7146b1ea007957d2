package dev.barid.infra.metrics;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.barid.infra.db.Database;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Recent counts and spans of time, summed over all nodes. Counting never waits for the database, so a node that is
 * killed takes its last second with it: these are figures to watch, and no record. Each count also goes to {@link NodeMetrics}.
 */
@Component
public class ClusterMetrics {

    public static final Duration SLOT = Duration.ofSeconds(10);
    private static final Duration RETENTION = Duration.ofHours(3);

    /** Each bucket of a span is this much wider than the last. */
    static final double BUCKET_GROWTH = 1.2;

    private final Map<Series, Long> unsaved = new ConcurrentHashMap<>();
    private final MetricStore store;
    private final NodeMetrics metrics;
    private final Clock clock;

    ClusterMetrics(MetricStore store, NodeMetrics metrics, Clock clock) {
        this.metrics = metrics;
        this.store = store;
        this.clock = clock;
    }

    public void count(Series series, long more) {
        if (more > 0) {
            unsaved.merge(series, more, Long::sum);
            metrics.count(series, more);
        }
    }

    /** Counts each of these as arrived in its lane, once the caller's transaction has committed. */
    public void countArrivals(Stream<?> lanes) {
        Map<String, Long> counts = lanes.collect(groupingBy(Object::toString, counting()));
        Database.afterCommit(() ->
                counts.forEach((lane, more) -> count(new Series(Metric.ARRIVED, "", lane, ""), more)));
    }

    public void time(Metric metric, String account, String lane, Duration span) {
        double steps = Math.ceil(Math.log((double) Math.max(1, span.toMillis())) / Math.log(BUCKET_GROWTH));
        String bound = Long.toString(Math.round(Math.pow(BUCKET_GROWTH, steps)));
        unsaved.merge(new Series(metric, account, lane, bound), 1L, Long::sum);
        metrics.time(new Series(metric, account, lane, ""), span);
    }

    public synchronized void save() {
        var counts = new HashMap<Series, Long>();
        unsaved.keySet().forEach(series -> counts.put(series, unsaved.remove(series)));
        if (!counts.isEmpty()) {
            store.add(slotOf(clock.instant()), counts);
        }
    }

    /** From the start of the slot that {@code span} reaches back into. */
    public Readings last(Duration span, Metric... wanted) {
        Instant now = clock.instant();
        Instant from = slotOf(now.minus(span));
        return new Readings(store.since(from, List.of(wanted)), Duration.between(from, now));
    }

    public void deleteOld() {
        store.removeBefore(clock.instant().minus(RETENTION));
    }

    private static Instant slotOf(Instant time) {
        return Instant.ofEpochSecond(time.getEpochSecond() - time.getEpochSecond() % SLOT.toSeconds());
    }
}
