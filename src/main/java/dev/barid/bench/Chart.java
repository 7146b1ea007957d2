package dev.barid.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line that starts from zero. Its points are evenly spaced, and those that have a label get it under them. */
record Chart(String title, List<Double> values, Map<Integer, String> labels) {
    private static final int WIDTH = 400;
    private static final int HEIGHT = 140;

    static List<Chart> allOf(Outcome outcome) {
        return Stream.concat(
                        Stream.of(ofCalls(outcome.callsEachSecond())),
                        outcome.figures().stream().map(Chart::ofPercentiles))
                .filter(chart -> chart.values.size() > 1)
                .toList();
    }

    private static Chart ofCalls(List<Integer> eachSecond) {
        return new Chart(
                "calls in each second, warm-up included",
                eachSecond.stream().map(Integer::doubleValue).toList(),
                IntStream.of(0, eachSecond.size() / 2, eachSecond.size() - 1)
                        .distinct()
                        .boxed()
                        .collect(toMap(second -> second, second -> second + " s")));
    }

    private static Chart ofPercentiles(Figure figure) {
        List<Double> percentiles = figure.percentiles().keySet().stream()
                .filter(percentile ->
                        Double.isFinite(requireNonNull(figure.percentiles().get(percentile))))
                .toList();
        return new Chart(
                figure.name().replace("p99", "by percentile"),
                percentiles.stream()
                        .map(percentile -> requireNonNull(figure.percentiles().get(percentile)))
                        .toList(),
                IntStream.range(0, percentiles.size())
                        .boxed()
                        .collect(toMap(index -> index, index -> Figure.written(percentiles.get(index)))));
    }

    /** What the page's template takes. */
    Map<String, Object> drawn() {
        double top = Math.max(1, Collections.max(values));
        return Map.of(
                "title", title,
                "top", Figure.written(top),
                "points",
                        IntStream.range(0, values.size())
                                .mapToObj(
                                        index -> xOf(index) + "," + Math.round(HEIGHT * (1 - values.get(index) / top)))
                                .collect(joining(" ")),
                "labels",
                        labels.entrySet().stream()
                                .map(label -> Map.of("x", xOf(label.getKey()), "text", label.getValue()))
                                .toList());
    }

    private int xOf(int index) {
        return index * WIDTH / (values.size() - 1);
    }
}
