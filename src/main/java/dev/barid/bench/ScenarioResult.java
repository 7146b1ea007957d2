package dev.barid.bench;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.bench.measure.Figure;
import java.util.List;
import java.util.stream.Stream;

/** What one scenario measured. {@code callsEachSecond} is counted at the provider. */
record ScenarioResult(String name, String title, List<Figure> figures, List<Integer> callsEachSecond) {
    @JsonProperty("met")
    boolean isMet() {
        return figures.stream().allMatch(Figure::isMet);
    }

    List<BenchChart> charts() {
        return Stream.concat(
                        Stream.of(BenchChart.ofCalls(callsEachSecond)),
                        figures.stream().map(BenchChart::ofPercentiles))
                .filter(chart -> !chart.values().isEmpty())
                .toList();
    }
}
