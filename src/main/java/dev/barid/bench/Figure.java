package dev.barid.bench;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One measured value, and the range that it should be in.
 *
 * @param percentiles of the latencies that it was read from, in milliseconds
 */
record Figure(String name, double value, double least, double most, Map<Double, Double> percentiles) {
    private static final List<Double> PERCENTILES = List.of(0.0, 25.0, 50.0, 75.0, 90.0, 95.0, 98.0, 99.0, 99.5, 99.9);

    static Figure between(String name, double value, double least, double most) {
        return new Figure(name, value, least, most, Map.of());
    }

    static Figure atLeast(String name, double value, double least) {
        return between(name, value, least, Double.POSITIVE_INFINITY);
    }

    static Figure atMost(String name, double value, double most) {
        return between(name, value, Double.NEGATIVE_INFINITY, most);
    }

    static Figure shown(String name, double value) {
        return atMost(name, value, Double.POSITIVE_INFINITY);
    }

    static Figure none(String name, long count) {
        return between(name, (double) count, 0, 0);
    }

    Figure with(Latencies latencies) {
        return new Figure(
                name,
                value,
                least,
                most,
                new TreeMap<>(PERCENTILES.stream().collect(toMap(percentile -> percentile, latencies::millisAt))));
    }

    boolean isMet() {
        return value >= least && value <= most;
    }

    /** Empty if it has none. */
    String target() {
        if (least == most) {
            return written(least);
        }
        return Stream.of(
                        Double.isFinite(least) ? ">= " + written(least) : "",
                        Double.isFinite(most) ? "<= " + written(most) : "")
                .filter(bound -> !bound.isEmpty())
                .collect(joining(", "));
    }

    static String written(double number) {
        String pattern = Math.abs(number) < 10 ? "0.##" : Math.abs(number) < 1_000 ? "0.#" : "#,##0";
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(number);
    }

    @Override
    public String toString() {
        return "  %-56s %10s   %-16s %s"
                .formatted(name, written(value), target(), isMet() ? "" : "MISSED")
                .stripTrailing();
    }
}
