package dev.barid.bench;

import java.util.List;

/** @param callsEachSecond at the simulator, warm-up included */
record Outcome(Scenario scenario, List<Figure> figures, List<Integer> callsEachSecond) {
    boolean isMet() {
        return figures.stream().allMatch(Figure::isMet);
    }
}
