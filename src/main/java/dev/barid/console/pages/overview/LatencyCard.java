package dev.barid.console.pages.overview;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The time from acceptance to the provider call, for transactional messages such as login codes. */
record LatencyCard(
        @Nullable Duration p99, @Nullable Duration median, long messages, Duration target, ColumnChart chart) {
    private static final Duration TARGET = Metric.HAND_OVER_TARGET;

    static LatencyCard from(Readings readings, Instant now) {
        Readings spans = ColumnChart.ofClass(readings.of(Metric.HAND_OVER_TIME), TrafficClass.TRANSACTIONAL);
        List<Long> bySlot = ColumnChart.slotsOf(spans, now).stream()
                .map(slot -> slot.quantile(0.99).orElse(Duration.ZERO).toMillis())
                .toList();
        var layers = new LinkedHashMap<String, double[]>();
        layers.put(
                Badge.Tone.GOOD.toString(),
                bySlot.stream()
                        .mapToDouble(millis -> millis <= TARGET.toMillis() ? millis : 0)
                        .toArray());
        layers.put(
                Badge.Tone.BAD.toString(),
                bySlot.stream()
                        .mapToDouble(millis -> millis > TARGET.toMillis() ? millis : 0)
                        .toArray());
        return new LatencyCard(
                spans.quantile(0.99).orElse(null),
                spans.quantile(0.5).orElse(null),
                spans.sum(),
                TARGET,
                ColumnChart.stacked(
                        layers,
                        (double) TARGET.toMillis(),
                        millis -> Formats.of(Duration.ofMillis(millis.longValue()))));
    }

    boolean late() {
        return p99 != null && p99.compareTo(target) > 0;
    }

    Badge badge() {
        return p99 == null
                ? new Badge("No traffic", Badge.Tone.PLAIN)
                : late() ? new Badge("Over target", Badge.Tone.BAD) : new Badge("Within target", Badge.Tone.GOOD);
    }
}
