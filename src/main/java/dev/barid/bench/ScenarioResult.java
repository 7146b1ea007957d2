package dev.barid.bench;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.scenario.Scenario;
import java.util.List;

/** What one scenario measured. {@code callsEachSecond} is counted at the simulator, and includes the warm-up. */
record ScenarioResult(Scenario scenario, List<Figure> figures, List<Integer> callsEachSecond) {
    boolean isMet() {
        return figures.stream().allMatch(Figure::isMet);
    }
}
