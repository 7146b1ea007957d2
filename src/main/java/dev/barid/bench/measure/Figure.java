package dev.barid.bench.measure;

import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * One measured value, and the range that it should be in.
 *
 * @param percentiles of the latencies that it was read from, in milliseconds
 */
@JsonIncludeProperties({"name", "value", "target", "met", "percentiles"})
public record Figure(String name, double value, double min, double max, Map<Double, Double> percentiles) {
    private static final List<Double> PERCENTILES = List.of(0.0, 25.0, 50.0, 75.0, 90.0, 95.0, 98.0, 99.0, 99.5, 99.9);

    public static Figure between(String name, double value, double least, double most) {
        return new Figure(name, value, least, most, Map.of());
    }

    public static Figure atLeast(String name, double value, double least) {
        return between(name, value, least, Double.POSITIVE_INFINITY);
    }

    public static Figure atMost(String name, double value, double most) {
        return between(name, value, Double.NEGATIVE_INFINITY, most);
    }

    public static Figure withoutTarget(String name, double value) {
        return atMost(name, value, Double.POSITIVE_INFINITY);
    }

    public static Figure mustBeZero(String name, long count) {
        return between(name, (double) count, 0, 0);
    }

    public Figure with(Latencies latencies) {
        var millis = new TreeMap<Double, Double>();
        PERCENTILES.forEach(percentile -> millis.put(percentile, latencies.millisAt(percentile)));
        return new Figure(name, value, min, max, millis);
    }

    public boolean isMet() {
        return value >= min && value <= max;
    }

    /** The target as text; empty if there is none. */
    @JsonProperty
    public String target() {
        if (min == max) {
            return format(min);
        }
        String lower = Double.isFinite(min) ? ">= " + format(min) : "";
        String upper = Double.isFinite(max) ? "<= " + format(max) : "";
        return lower.isEmpty() || upper.isEmpty() ? lower + upper : lower + ", " + upper;
    }

    public static String format(double number) {
        String pattern = Math.abs(number) < 10 ? "0.##" : Math.abs(number) < 1_000 ? "0.#" : "#,##0";
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(number);
    }

    @Override
    public String toString() {
        return "  %-56s %10s   %-16s %s"
                .formatted(name, format(value), target(), isMet() ? "" : "MISSED")
                .stripTrailing();
    }
}
