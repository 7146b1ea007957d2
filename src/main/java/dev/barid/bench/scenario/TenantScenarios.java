package dev.barid.bench.scenario;

import static dev.barid.bench.measure.Figure.atMost;
import static dev.barid.bench.measure.Figure.between;
import static dev.barid.bench.measure.Figure.withoutTarget;

import dev.barid.bench.measure.Figure;
import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.HubSetup;
import dev.barid.bench.rig.ResourceUsage;
import dev.barid.bench.rig.Rig;
import java.io.IOException;
import java.util.List;

/** What tenants cost a hub that has nothing to do. */
final class TenantScenarios {
    private static final int TENANTS = 1_000;
    private static final int SECONDS = 30;

    private TenantScenarios() {}

    static List<Figure> idle(BenchEnvironment environment) throws IOException, InterruptedException {
        Rig rig = environment.startHub(new HubSetup(BenchAccount.MOCK_SMS, "", TENANTS));
        // Lets the JIT compiler finish what the start has left.
        rig.watch(SECONDS);
        ResourceUsage before = environment.usage();
        double seconds = rig.watch(SECONDS).seconds();
        ResourceUsage spent = environment.usage().since(before);
        return List.of(
                atMost("ready after, s", rig.hub().timeToReady().toMillis() / 1e3, 30),
                between("most threads", (double) rig.metric("jvm_threads_peak_threads", ""), 1, 299),
                atMost("idle: hub and broker, % of a core", spent.hub().toMillis() / 10.0 / seconds, 2),
                withoutTarget("idle: PostgreSQL, % of a core", spent.database().toMillis() / 10.0 / seconds));
    }
}
