package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.atLeast;

import dev.barid.bench.measure.Figure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rates that a run's scenarios have measured, by their names, for later scenarios to compare theirs with. */
final class Rates {
    private final Map<String, Double> byScenario = new HashMap<>();

    void put(String scenario, double rate) {
        byScenario.put(scenario, rate);
    }

    /** The rate as a multiple of that scenario's, or nothing if that has not run. */
    List<Figure> times(String scenario, double rate, double least) {
        Double other = byScenario.get(scenario);
        return other == null ? List.of() : List.of(atLeast("times " + scenario, rate / other, least));
    }
}
