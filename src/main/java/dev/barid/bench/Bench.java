package dev.barid.bench;

import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.util.FileSystemUtils;

/** Runs scenarios against hubs, a database and providers of its own, and leaves the results in a folder. */
final class Bench implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("barid-bench");
    private final BenchEnvironment environment;
    private final Path results;
    private final Consumer<String> print;

    Bench(BenchEnvironment.Options options, Consumer<String> print) throws IOException {
        this.results = Files.createDirectories(options.results());
        this.print = print;
        this.environment = new BenchEnvironment(options, folder);
    }

    /** Returns whether every target was met. */
    boolean run(List<Scenario> scenarios) throws Exception {
        String machine = "%d cores, %s, Java %s. Hub, PostgreSQL, provider and load all run on this machine."
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.arch"),
                        System.getProperty("java.version"));
        print.accept(machine);
        var ended = new ArrayList<ScenarioResult>();
        for (Scenario scenario : scenarios) {
            print.accept("\n" + scenario.name() + ": " + scenario.title());
            ended.add(run(scenario));
            new BenchReport(machine, ended).writeTo(results);
        }
        print.accept("\nFigures and charts are in " + results.toAbsolutePath().normalize() + ".");
        return ended.stream().allMatch(ScenarioResult::isMet);
    }

    private ScenarioResult run(Scenario scenario) throws Exception {
        environment.beginScenario(scenario.name());
        var figures = new ArrayList<>(scenario.run().in(environment));
        figures.addAll(environment.endScenario());
        figures.forEach(figure -> print.accept(figure.toString()));
        List<Integer> calls = environment.recorder().since(Instant.EPOCH).eachSecond();
        return new ScenarioResult(scenario.name(), scenario.title(), figures, calls);
    }

    @Override
    public void close() throws IOException {
        environment.close();
        FileSystemUtils.deleteRecursively(folder);
    }
}
