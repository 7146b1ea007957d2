package dev.barid.bench.scenario;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.Rig;
import java.util.List;

/** One load test, and the account with whose tenants it runs. */
public record Scenario(String name, String title, BenchAccount account, Run run) {
    public interface Run {
        List<Figure> on(Rig rig) throws Exception;
    }
}
