package dev.barid.bench;

import static java.util.stream.Collectors.joining;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.stream.Stream;

/** One measured value, and the range that it should be in. */
public record Figure(String name, double value, double least, double most) {
    static Figure atLeast(String name, double value, double least) {
        return new Figure(name, value, least, Double.POSITIVE_INFINITY);
    }

    static Figure atMost(String name, double value, double most) {
        return new Figure(name, value, Double.NEGATIVE_INFINITY, most);
    }

    static Figure shown(String name, double value) {
        return new Figure(name, value, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    public boolean isMet() {
        return value >= least && value <= most;
    }

    @Override
    public String toString() {
        var number = new DecimalFormat("#,##0.#", DecimalFormatSymbols.getInstance(Locale.ROOT));
        String target = Stream.of(
                        Double.isFinite(least) ? ">= " + number.format(least) : "",
                        Double.isFinite(most) ? "<= " + number.format(most) : "")
                .filter(bound -> !bound.isEmpty())
                .collect(joining(", "));
        return "  %-52s %9s   %-16s %s"
                .formatted(name, number.format(value), target, isMet() ? "" : "MISSED")
                .stripTrailing();
    }
}
