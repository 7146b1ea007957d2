package dev.barid.bench;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.scenario.Scenario;
import java.util.List;

/** @param callsEachSecond at the simulator, warm-up included */
record ScenarioResult(Scenario scenario, List<Figure> figures, List<Integer> callsEachSecond) {
    boolean isMet() {
        return figures.stream().allMatch(Figure::isMet);
    }
}
