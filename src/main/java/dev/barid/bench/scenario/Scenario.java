package dev.barid.bench.scenario;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.HubSetup;
import dev.barid.bench.rig.Rig;
import java.util.List;

/** One load test. */
public record Scenario(String name, String title, Run run) {
    public interface Run {
        List<Figure> in(BenchEnvironment environment) throws Exception;
    }

    /** A run that needs nothing prepared before its hub starts. */
    interface RunOnHub {
        List<Figure> on(Rig rig) throws Exception;
    }

    static Scenario onHub(String name, String title, BenchAccount account, RunOnHub run) {
        return new Scenario(name, title, environment -> run.on(environment.startHub(HubSetup.of(account))));
    }
}
