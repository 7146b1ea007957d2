package dev.barid.infra.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** This node's share of what {@link ClusterMetrics} counts, for Prometheus to scrape. */
@Component
public class NodeMetrics {
    /** The targets (200 ms to accept, 2 s to hand over) are bucket bounds, so the share that meets them is exact. */
    private static final Duration[] BUCKETS = Stream.of(
                    "0.01s", "0.025s", "0.05s", "0.1s", "0.2s", "0.5s", "1s", "2s", "5s", "15s", "1m", "5m", "30m",
                    "2h", "12h")
            .map(duration -> Duration.parse("PT" + duration))
            .toArray(Duration[]::new);

    private final Map<Series, Counter> counters = new ConcurrentHashMap<>();
    private final Map<Series, Timer> timers = new ConcurrentHashMap<>();
    private final MeterRegistry registry;

    NodeMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    /** A lane is named {@code <kind>.<class>}. */
    public static Tags tagsOfLane(String lane) {
        return Tags.of("lane", lane, "class", lane.substring(lane.lastIndexOf('.') + 1));
    }

    /** Prometheus sees no increase in the first value of a series, so without a zero it would miss a single event. */
    public void registerAtZero(Series series) {
        count(series, 0);
    }

    void count(Series series, long amount) {
        counters.computeIfAbsent(series, key -> registry.counter(key.metric().meterName, tagsOf(key)))
                .increment((double) amount);
    }

    void time(Series series, Duration duration, int count) {
        Timer timer = timers.computeIfAbsent(
                series,
                key -> Timer.builder(key.metric().meterName)
                        .tags(tagsOf(key))
                        .serviceLevelObjectives(BUCKETS)
                        .register(registry));
        for (int each = 0; each < count; each++) {
            timer.record(duration.isNegative() ? Duration.ZERO : duration);
        }
    }

    private static Tags tagsOf(Series series) {
        Metric metric = series.metric();
        Tags tags = switch (metric.labels) {
            case ACCOUNT -> Tags.of("account", series.account());
            case LANE -> tagsOfLane(series.lane());
            case ACCOUNT_AND_LANE -> tagsOfLane(series.lane()).and("account", series.account());
            case KIND -> Tags.of("kind", series.lane());
        };
        return metric.detailLabel.isEmpty() ? tags : tags.and(metric.detailLabel, series.detail());
    }
}
