package dev.barid.bench.measure;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.ConcurrentHistogram;
import org.HdrHistogram.Histogram;

/**
 * A histogram of latencies. Each runs from when its request was due, so a stalled hub cannot hide its stall by slowing
 * the load down.
 */
public final class Latencies {
    /** The latency that is recorded for a message that never arrived. */
    private static final long NEVER = TimeUnit.HOURS.toMicros(1);

    private final Histogram micros = new ConcurrentHistogram(NEVER, 3);

    public static <K> Latencies of(Map<K, Instant> due, Map<K, Instant> arrived) {
        var latencies = new Latencies();
        due.forEach((key, at) -> latencies.add(at, arrived.getOrDefault(key, at.plus(NEVER, ChronoUnit.MICROS))));
        return latencies;
    }

    public void add(Instant due, Instant done) {
        micros.recordValue(Math.max(0, Math.min(NEVER, ChronoUnit.MICROS.between(due, done))));
    }

    public void addLost() {
        micros.recordValue(NEVER);
    }

    /** Infinite if the percentile falls among the messages that never arrived, or if nothing was recorded. */
    public double millisAt(double percentile) {
        long value = micros.getValueAtPercentile(percentile);
        return value >= NEVER || micros.getTotalCount() == 0 ? Double.POSITIVE_INFINITY : value / 1e3;
    }

    /** The median and p99. The p99 carries its target and all the percentiles, for a chart. */
    public List<Figure> figures(String name, double maxP99) {
        return List.of(
                Figure.withoutTarget(name + ", median, ms", millisAt(50)),
                Figure.atMost(name + ", p99, ms", millisAt(99), maxP99).with(this));
    }
}
