package dev.barid.bench;

import static java.util.Objects.requireNonNullElse;

import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.scenario.ReferenceClient;
import dev.barid.bench.scenario.Scenario;
import dev.barid.bench.scenario.Scenarios;
import dev.barid.cli.Barid;
import dev.barid.cli.Subcommand;
import dev.barid.infra.StartupException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Runs load tests against hubs and providers of its own. Exits with 1 if a target is missed.")
public final class BenchCommand extends Subcommand {
    private static final int MIN_SIZE = 1_000;
    private static final int MAX_SIZE = 10_000_000;
    private static final int DEFAULT_SIZE = 1_000_000;
    private static final int QUICK_SIZE = 100_000;

    private final List<ReferenceClient> otherReferences;

    @Parameters(
            paramLabel = "SCENARIO",
            completionCandidates = ScenarioNames.class,
            description = "Any of: ${COMPLETION-CANDIDATES}. Default: all, in about 90 minutes.")
    List<String> chosen = new ArrayList<>();

    @Option(
            names = "--quick",
            description =
                    "Runs only the references and the main scenarios, at a size of 100000, in a few minutes. The hub's"
                            + " cold start then weighs more than the targets allow for.")
    boolean quick;

    @Option(
            names = "--size",
            paramLabel = "SIZE",
            description = "Recipients of a campaign that goes flat out. Default: 1000000.")
    @Nullable
    Integer givenSize;

    @Option(
            names = "--results",
            paramLabel = "DIR",
            description = "Where the figures, the charts and the hubs' logs go. Default: ${DEFAULT-VALUE}.")
    Path results = Path.of("barid-bench");

    @Option(
            names = "--profile",
            description = "Adds a flight recording of the hub, and PostgreSQL's costliest statements.")
    boolean profile;

    @Option(
            names = "--hub-option",
            paramLabel = "OPTION",
            description = "For the hub's JVM, as in --hub-option=-Xmx2g. Its heap is otherwise 512 MB.")
    List<String> hubOptions = new ArrayList<>();

    @Option(
            names = "--citus",
            paramLabel = "PORT",
            split = ",",
            description =
                    "Runs on a Citus cluster on this machine, in a database of its own: the coordinator's port, and"
                            + " then the workers'. It logs in as postgres, with PGPASSWORD.")
    List<Integer> citus = new ArrayList<>();

    BenchCommand(List<ReferenceClient> otherReferences) {
        this.otherReferences = otherReferences;
    }

    /** The launcher starts here for {@code barid bench}, with the arguments that follow that word. */
    public static void main(String[] arguments) {
        Barid.runWith(new BenchCommand(List.of()), arguments);
    }

    @Override
    public Integer call() throws Exception {
        int size = requireNonNullElse(givenSize, quick ? QUICK_SIZE : DEFAULT_SIZE);
        List<Scenario> all = Scenarios.all(size, otherReferences);
        List<String> names = all.stream().map(Scenario::name).toList();
        for (String name : chosen) {
            if (!names.contains(name)) {
                throw new StartupException(
                        "There is no scenario " + name + ". There are: " + String.join(", ", names) + ".");
            }
        }
        if (size < MIN_SIZE || size > MAX_SIZE) {
            throw new StartupException("--size must be from " + MIN_SIZE + " to " + MAX_SIZE + ".");
        }
        var bench = new Bench(new BenchEnvironment.Options(results, profile, hubOptions, citus), this::print);
        Barid.closeAtExit(bench);
        List<String> wanted = !chosen.isEmpty() ? chosen : quick ? Scenarios.namesOfQuickRun(otherReferences) : names;
        return bench.run(all.stream()
                        .filter(scenario -> wanted.contains(scenario.name()))
                        .toList())
                ? 0
                : 1;
    }

    static final class ScenarioNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Scenarios.all(DEFAULT_SIZE, List.of()).stream()
                    .map(Scenario::name)
                    .iterator();
        }
    }
}
