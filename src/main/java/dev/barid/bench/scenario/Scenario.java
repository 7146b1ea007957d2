package dev.barid.bench.scenario;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.Rig;
import java.util.List;

/**
 * One load test.
 *
 * @param account the account and tenants that it runs on
 */
public record Scenario(String name, String title, BenchAccount account, Run run) {
    public interface Run {
        List<Figure> on(Rig rig) throws InterruptedException;
    }

    @Override
    public String toString() {
        return name;
    }
}
