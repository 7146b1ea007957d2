package dev.barid.console.chart;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.TrafficClass;
import dev.barid.console.view.Formats;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Readings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The last ten minutes, with a column for each time slot of the metrics, as SVG paths in a box of 100 by 100. */
public record ColumnChart(
        List<Layer> layers, String top, @Nullable String limitY, boolean blank) {
    public static final Duration SPAN = Duration.ofMinutes(10);

    private static final int COLUMNS = (int) SPAN.dividedBy(ClusterMetrics.SLOT);
    private static final double HEADROOM = 1.15;
    private static final double WIDTH = 80.0 / COLUMNS;

    /** @param kind the stylesheet's class that colours it */
    public record Layer(String kind, String path) {}

    /** The readings of each slot that has ended, oldest first. */
    static List<Readings> slotsOf(Readings readings, Instant now) {
        long present = now.getEpochSecond() / ClusterMetrics.SLOT.toSeconds();
        Map<Long, List<Readings.Reading>> bySlot = readings.all().stream()
                .collect(groupingBy(reading -> reading.slot().getEpochSecond() / ClusterMetrics.SLOT.toSeconds()));
        return IntStream.range(0, COLUMNS)
                .mapToObj(column ->
                        new Readings(bySlot.getOrDefault(present - COLUMNS + column, List.of()), ClusterMetrics.SLOT))
                .toList();
    }

    /** Rates per second, stacked by class. */
    public static ColumnChart byClass(Readings readings, Instant now, double limit) {
        List<Readings> slots = slotsOf(readings, now);
        var layers = new LinkedHashMap<String, double[]>();
        for (TrafficClass trafficClass : TrafficClass.values()) {
            double[] rates = slots.stream()
                    .mapToDouble(slot -> ofClass(slot, trafficClass).perSecond())
                    .toArray();
            layers.put(trafficClass.toString(), rates);
        }
        return stacked(layers, limit, Formats::rate);
    }

    public static Readings ofClass(Readings readings, TrafficClass trafficClass) {
        String ending = "." + trafficClass;
        return readings.where(series -> series.lane().endsWith(ending));
    }

    /** @param limit where a line is drawn; zero for none */
    static ColumnChart stacked(Map<String, double[]> values, double limit, Function<Double, String> inWords) {
        double peak = IntStream.range(0, COLUMNS)
                .mapToDouble(column -> values.values().stream()
                        .mapToDouble(layer -> layer[column])
                        .sum())
                .max()
                .orElse(0);
        double top = Math.max(peak, limit) * HEADROOM;
        double[] reached = new double[COLUMNS];
        var layers = new ArrayList<Layer>();
        values.forEach((kind, layer) -> {
            var path = new StringBuilder();
            for (int column = 0; column < COLUMNS; column++) {
                if (layer[column] > 0) {
                    // The minimum height keeps a small value visible.
                    double height = Math.max(1.5, 100 * layer[column] / top);
                    double left = 100.0 * column / COLUMNS;
                    double bottom = 100 - reached[column];
                    path.append(
                            String.format(Locale.ROOT, "M%.2f %.1fh%.2fv-%.1fh-%3$.2fz", left, bottom, WIDTH, height));
                    reached[column] += height;
                }
            }
            if (!path.isEmpty()) {
                layers.add(new Layer(kind, path.toString()));
            }
        });
        String limitY = limit == 0 ? null : String.format(Locale.ROOT, "%.1f", 100 - 100 * limit / top);
        return new ColumnChart(layers, inWords.apply(peak), limitY, peak == 0);
    }
}
