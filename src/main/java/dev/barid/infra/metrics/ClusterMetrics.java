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
 * Recent counts and durations, summed over all nodes in the database. Each also goes to {@link NodeMetrics}. Counting
 * never waits for the database, so a killed node loses its last second: use these to monitor, not as a record.
 */
@Component
public class ClusterMetrics {
    public static final Duration SLOT = Duration.ofSeconds(10);
    private static final Duration RETENTION = Duration.ofHours(3);
    private static final Duration HOURLY_RETENTION = Duration.ofDays(31);

    /** Each bucket of a duration histogram is this much wider than the one before. */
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

    public void count(Series series, long amount) {
        if (amount > 0) {
            unsaved.merge(series, amount, Long::sum);
            metrics.count(series, amount);
        }
    }

    /** Counts one arrival for each element, a lane, once the caller's transaction has committed. */
    public void countArrivals(Stream<?> lanes) {
        Map<String, Long> counts = lanes.collect(groupingBy(Object::toString, counting()));
        Database.afterCommit(() ->
                counts.forEach((lane, amount) -> count(new Series(Metric.ARRIVED, "", lane, ""), amount)));
    }

    public void time(Metric metric, String account, String lane, Duration duration) {
        time(metric, account, lane, duration, 1);
    }

    /** @param count how many took this long */
    public void time(Metric metric, String account, String lane, Duration duration, int count) {
        double steps = Math.ceil(Math.log((double) Math.max(1, duration.toMillis())) / Math.log(BUCKET_GROWTH));
        String bound = Long.toString(Math.round(Math.pow(BUCKET_GROWTH, steps)));
        unsaved.merge(new Series(metric, account, lane, bound), (long) count, Long::sum);
        metrics.time(new Series(metric, account, lane, ""), duration, count);
    }

    public synchronized void save() {
        var counts = new HashMap<Series, Long>();
        unsaved.keySet().forEach(series -> counts.put(series, unsaved.remove(series)));
        if (!counts.isEmpty()) {
            store.add(slotOf(clock.instant()), counts);
        }
    }

    /** Reads the last {@code duration}, rounded up to the start of a slot. */
    public Readings last(Duration duration, Metric... wanted) {
        Instant now = clock.instant();
        Instant from = slotOf(now.minus(duration));
        return new Readings(store.since(from, List.of(wanted)), Duration.between(from, now));
    }

    /**
     * Sums over all accounts, and over each period between two edges. A reading's slot is the start of its period.
     *
     * @param edges if they reach back over three hours, whole hours of a metric in {@link Metric#KEPT_BY_HOUR}
     */
    public Readings totals(Metric metric, String laneEnding, List<Instant> edges) {
        boolean hourly = edges.get(0).isBefore(clock.instant().minus(RETENTION));
        return new Readings(
                store.totals(metric, hourly, laneEnding, edges),
                Duration.between(edges.get(0), edges.get(edges.size() - 1)));
    }

    public void deleteOld() {
        store.removeBefore(clock.instant().minus(RETENTION), clock.instant().minus(HOURLY_RETENTION));
    }

    private static Instant slotOf(Instant time) {
        return Instant.ofEpochSecond(time.getEpochSecond() - time.getEpochSecond() % SLOT.toSeconds());
    }
}
