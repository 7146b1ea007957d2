package dev.barid.console.chart;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import org.jspecify.annotations.Nullable;

/** The time from acceptance to the provider call, for transactional messages such as login codes. */
public record LatencyCard(
        @Nullable Duration p99, @Nullable Duration median, long messages, Duration target, ColumnChart chart) {
    private static final Duration TARGET = Metric.HAND_OVER_TARGET;

    public static LatencyCard from(Readings readings, Instant now) {
        Readings spans = ColumnChart.ofClass(readings.of(Metric.HAND_OVER_TIME), TrafficClass.TRANSACTIONAL);
        double[] p99s = ColumnChart.slotsOf(spans, now).stream()
                .mapToDouble(slot -> slot.quantile(0.99).orElse(Duration.ZERO).toMillis())
                .toArray();
        double limit = (double) TARGET.toMillis();
        var layers = new LinkedHashMap<String, double[]>();
        double[] within = Arrays.stream(p99s).map(p99 -> p99 <= limit ? p99 : 0).toArray();
        double[] over = Arrays.stream(p99s).map(p99 -> p99 > limit ? p99 : 0).toArray();
        layers.put(Badge.Tone.GOOD.toString(), within);
        layers.put(Badge.Tone.BAD.toString(), over);
        var chart = ColumnChart.stacked(layers, limit, millis -> Formats.of(Duration.ofMillis(millis.longValue())));
        return new LatencyCard(
                spans.quantile(0.99).orElse(null), spans.quantile(0.5).orElse(null), spans.sum(), TARGET, chart);
    }

    public boolean late() {
        return p99 != null && p99.compareTo(target) > 0;
    }

    Badge badge() {
        return p99 == null
                ? new Badge("No traffic", Badge.Tone.PLAIN)
                : late() ? new Badge("Over target", Badge.Tone.BAD) : new Badge("Within target", Badge.Tone.GOOD);
    }
}
