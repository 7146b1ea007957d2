package dev.barid.bench;

import static java.util.stream.Collectors.joining;

import dev.barid.bench.measure.Figure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A line chart in {@code bench/report.html}. Its y-axis starts at zero, and its points are evenly spaced. */
record BenchChart(String title, List<Double> values, Map<Integer, String> labelsByIndex) {
    private static final int WIDTH = 400;
    private static final int HEIGHT = 140;

    record Label(int x, String text) {}

    static BenchChart ofCalls(List<Integer> eachSecond) {
        var labels = new HashMap<Integer, String>();
        IntStream.of(0, eachSecond.size() / 2, eachSecond.size() - 1)
                .forEach(second -> labels.put(second, second + " s"));
        List<Double> values = eachSecond.stream().map(Integer::doubleValue).toList();
        return new BenchChart("calls in each second", values, labels);
    }

    static BenchChart ofPercentiles(Figure figure) {
        var values = new ArrayList<Double>();
        var labels = new HashMap<Integer, String>();
        figure.percentiles().forEach((percentile, millis) -> {
            if (Double.isFinite(millis)) {
                labels.put(values.size(), Figure.format(percentile));
                values.add(millis);
            }
        });
        return new BenchChart(figure.name().replace("p99", "by percentile"), values, labels);
    }

    double top() {
        return Math.max(1, Collections.max(values));
    }

    String points() {
        return IntStream.range(0, values.size())
                .mapToObj(index -> xOf(index) + "," + Math.round(HEIGHT * (1 - values.get(index) / top())))
                .collect(joining(" "));
    }

    List<Label> labels() {
        return labelsByIndex.entrySet().stream()
                .map(label -> new Label(xOf(label.getKey()), label.getValue()))
                .toList();
    }

    private int xOf(int index) {
        return index * WIDTH / Math.max(1, values.size() - 1);
    }
}
