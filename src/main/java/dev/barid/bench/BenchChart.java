package dev.barid.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.barid.bench.measure.Figure;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line chart whose y-axis starts at zero and whose points are evenly spaced. {@code labels} is by point's index. */
record BenchChart(String title, List<Double> values, Map<Integer, String> labels) {
    private static final int WIDTH = 400;
    private static final int HEIGHT = 140;

    static List<BenchChart> allOf(ScenarioResult result) {
        return Stream.concat(
                        Stream.of(ofCalls(result.callsEachSecond())),
                        result.figures().stream().map(BenchChart::ofPercentiles))
                .filter(chart -> chart.values.size() > 1)
                .toList();
    }

    private static BenchChart ofCalls(List<Integer> eachSecond) {
        return new BenchChart(
                "calls in each second, warm-up included",
                eachSecond.stream().map(Integer::doubleValue).toList(),
                IntStream.of(0, eachSecond.size() / 2, eachSecond.size() - 1)
                        .distinct()
                        .boxed()
                        .collect(toMap(second -> second, second -> second + " s")));
    }

    private static BenchChart ofPercentiles(Figure figure) {
        List<Double> percentiles = figure.percentiles().keySet().stream()
                .filter(percentile ->
                        Double.isFinite(requireNonNull(figure.percentiles().get(percentile))))
                .toList();
        return new BenchChart(
                figure.name().replace("p99", "by percentile"),
                percentiles.stream()
                        .map(percentile -> requireNonNull(figure.percentiles().get(percentile)))
                        .toList(),
                IntStream.range(0, percentiles.size())
                        .boxed()
                        .collect(toMap(index -> index, index -> Figure.format(percentiles.get(index)))));
    }

    Map<String, Object> templateModel() {
        double top = Math.max(1, Collections.max(values));
        return Map.of(
                "title", title,
                "top", Figure.format(top),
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
