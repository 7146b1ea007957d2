package dev.barid.cli;

import dev.barid.api.HubClient;
import dev.barid.bench.BenchHome;
import dev.barid.bench.Figure;
import dev.barid.bench.Scenario;
import dev.barid.platform.Home;
import dev.barid.platform.Loopback;
import dev.barid.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Runs load tests against a hub and a simulator of its own. Exits with 1 if a target is missed.")
final class BenchCommand extends Subcommand {
    /** For the calls and receipts that are under way when a scenario ends. */
    private static final Duration BETWEEN_SCENARIOS = Duration.ofSeconds(3);

    @Parameters(
            paramLabel = "SCENARIO",
            description = "Any of: ${COMPLETION-CANDIDATES}. Default: all, in about 25 minutes.")
    Set<Scenario> chosen = new LinkedHashSet<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        Set<Scenario> scenarios = chosen.isEmpty() ? EnumSet.allOf(Scenario.class) : chosen;
        var home = new Home(Files.createTempDirectory("barid-bench"));
        Simulator simulator = Simulator.start(0, 0);
        var benchHome = new BenchHome(home, scenarios, simulator);
        Map<String, String> variables = Hub.portVariables(usual -> Loopback.freePort());
        variables.put("LOGGING_LEVEL_DEV_BARID", "error");
        Hub hub = Hub.start(home, variables, Clock.systemUTC());
        Barid.closeAtExit(hub, simulator, () -> FileSystemUtils.deleteRecursively(home.root()));
        var operator = HubClient.operator(hub.managementUrl(), Secrets.admin(home));

        say("%d cores, %s, Java %s. Hub, PostgreSQL, Artemis, simulator and load all run on this machine."
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.arch"),
                        System.getProperty("java.version")));
        scenarios.forEach(scenario ->
                operator.post("/admin/v1/providers/" + scenario + "/pause", "").join());
        boolean allMet = true;
        for (Scenario scenario : scenarios) {
            operator.post("/admin/v1/providers/" + scenario + "/resume", "").join();
            say("\n" + scenario + ": " + scenario.title());
            for (Figure figure : scenario.run(benchHome.rigFor(scenario, hub.url(), simulator))) {
                say(figure.toString());
                allMet &= figure.isMet();
            }
            operator.post("/admin/v1/providers/" + scenario + "/pause", "").join();
            Thread.sleep(BETWEEN_SCENARIOS.toMillis());
            simulator.twilio().reset();
            simulator.track17().reset();
        }
        return allMet ? 0 : 1;
    }
}
