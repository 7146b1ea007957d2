package dev.barid.console.overview;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.Badge;
import dev.barid.console.Words;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Readings;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** From acceptance to the provider's door, for transactional messages such as login codes. */
record Latency(@Nullable Duration p99, @Nullable Duration median, long messages, Duration target, Chart chart) {
    private static final Duration TARGET = Measure.HAND_OVER_TARGET;

    static Latency from(Readings readings, Instant now) {
        Readings spans = Chart.ofClass(readings.of(Measure.HAND_OVER_TIME), TrafficClass.TRANSACTIONAL);
        List<Long> bySlot = Chart.slotsOf(spans, now).stream()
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
        return new Latency(
                spans.quantile(0.99).orElse(null),
                spans.quantile(0.5).orElse(null),
                spans.sum(),
                TARGET,
                Chart.stacked(
                        layers, (double) TARGET.toMillis(), millis -> Words.of(Duration.ofMillis(millis.longValue()))));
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
