package dev.barid.console.chart;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The time from acceptance to the provider call, for transactional messages such as login codes. */
public record LatencyCard(
        @Nullable Duration p99,
        @Nullable Duration median,
        long messages,
        String link,
        Duration target,
        TimeChart chart) {
    private static final Duration TARGET = Metric.HAND_OVER_TARGET;
    private static final String FEED_FILTER = "&class=" + TrafficClass.TRANSACTIONAL;

    static LatencyCard of(Readings spans, TimeAxis axis) {
        List<Readings> columns = axis.split(spans);
        long[] p99s = columns.stream()
                .mapToLong(column -> column.quantile(0.99).orElse(Duration.ZERO).toMillis())
                .toArray();
        long limit = TARGET.toMillis();
        var layers = new LinkedHashMap<String, long[]>();
        layers.put(
                Badge.Tone.GOOD.toString(),
                Arrays.stream(p99s).map(p99 -> p99 <= limit ? p99 : 0).toArray());
        layers.put(
                Badge.Tone.BAD.toString(),
                Arrays.stream(p99s).map(p99 -> p99 > limit ? p99 : 0).toArray());
        var data = new TimeChart.Data(ValueScale.MILLISECONDS, layers, limit, column -> textOf(columns.get(column)));
        return new LatencyCard(
                spans.quantile(0.99).orElse(null),
                spans.quantile(0.5).orElse(null),
                spans.sum(),
                axis.feed() + FEED_FILTER,
                TARGET,
                TimeChart.of("Time to the provider", axis, data, FEED_FILTER));
    }

    private static String textOf(Readings column) {
        return column.quantile(0.99)
                .map(p99 -> Formats.of(column.sum()) + " sent, 99% of them within " + Formats.of(p99))
                .orElse("");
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
