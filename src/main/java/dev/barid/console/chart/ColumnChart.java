package dev.barid.console.chart;

import dev.barid.catalog.TrafficClass;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Readings;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stacked columns, as SVG paths in a box of 100 by 100. The partial {@code chart} shows them as a sparkline, and a
 * {@link TimeChart} adds axes.
 */
public record ColumnChart(
        List<Layer> layers, long peak, @Nullable String limitY) {
    /** What a sparkline covers. */
    public static final Duration SPAN = Duration.ofMinutes(10);

    private static final double HEADROOM = 1.15;

    /** @param kind the stylesheet's class that colours it */
    public record Layer(String kind, String path) {}

    /**
     * A sparkline of the slots that have ended.
     *
     * @param limit the rate per second at which a line is drawn; zero for none
     */
    public static ColumnChart byClass(Readings readings, Instant now, double limit) {
        int columns = (int) SPAN.dividedBy(ClusterMetrics.SLOT);
        var axis = TimeAxis.last(columns, TimeAxis.Width.SLOT, now.minus(ClusterMetrics.SLOT), ZoneOffset.UTC);
        Map<String, long[]> counts = countsByClass(axis.split(readings));
        double slotLimit = limit * ClusterMetrics.SLOT.toSeconds();
        return stacked(counts, Math.max((double) peakOf(counts), slotLimit) * HEADROOM, slotLimit);
    }

    public static Readings ofClass(Readings readings, TrafficClass trafficClass) {
        String ending = "." + trafficClass;
        return readings.where(series -> series.lane().endsWith(ending));
    }

    static Map<String, long[]> countsByClass(List<Readings> columns) {
        var counts = new LinkedHashMap<String, long[]>();
        for (TrafficClass trafficClass : TrafficClass.values()) {
            counts.put(
                    trafficClass.toString(),
                    columns.stream()
                            .mapToLong(column -> ofClass(column, trafficClass).sum())
                            .toArray());
        }
        return counts;
    }

    static long peakOf(Map<String, long[]> values) {
        return IntStream.range(0, values.values().iterator().next().length)
                .mapToLong(column -> values.values().stream()
                        .mapToLong(layer -> layer[column])
                        .sum())
                .max()
                .orElse(0);
    }

    /**
     * @param values each layer's, from the bottom up
     * @param top the value at the top of the box
     * @param limit the value at which a line is drawn; zero for none
     */
    static ColumnChart stacked(Map<String, long[]> values, double top, double limit) {
        int columns = values.values().iterator().next().length;
        double[] reached = new double[columns];
        var layers = new ArrayList<Layer>();
        values.forEach((kind, layer) -> {
            var path = new StringBuilder();
            for (int column = 0; column < columns; column++) {
                if (layer[column] > 0) {
                    // The minimum height keeps a small value visible.
                    double height = Math.max(reached[column] == 0 ? 1.5 : 0.4, 100 * layer[column] / top);
                    double left = 100 * (column + 0.1) / columns;
                    path.append(String.format(
                            Locale.ROOT,
                            "M%.2f %.1fh%.2fv-%.1fh-%3$.2fz",
                            left,
                            100 - reached[column],
                            80.0 / columns,
                            height));
                    reached[column] += height;
                }
            }
            if (!path.isEmpty()) {
                layers.add(new Layer(kind, path.toString()));
            }
        });
        String limitY = limit == 0 ? null : String.format(Locale.ROOT, "%.1f", 100 - 100 * limit / top);
        return new ColumnChart(layers, peakOf(values), limitY);
    }

    public boolean blank() {
        return peak == 0;
    }
}
