package dev.barid.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.bench.measure.ArrivalRecorder;
import dev.barid.bench.rig.BenchAccount;
import dev.barid.bench.rig.BenchDatabase;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.bench.rig.BenchHome;
import dev.barid.bench.rig.HubProcess;
import dev.barid.bench.rig.ResourceUsage;
import dev.barid.bench.rig.Rig;
import dev.barid.bench.scenario.Scenario;
import dev.barid.infra.Home;
import dev.barid.simulator.Simulator;
import dev.barid.simulator.twilio.TwilioSimulator;
import dev.barid.simulator.vonage.VonageSimulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.springframework.util.FileSystemUtils;

/** Runs scenarios against a hub, a database and a simulator of its own, and leaves the results in a folder. */
public final class Bench implements AutoCloseable {
    /**
     * @param profiled adds a flight recording of the hub, and each scenario's costliest statements
     * @param hubOptions for the hub's JVM
     */
    public record Options(Path results, boolean profiled, List<String> hubOptions) {}

    private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();
    private final Options options;
    private final Consumer<String> print;

    public Bench(Options options, Consumer<String> print) {
        this.options = options;
        this.print = print;
    }

    /** Returns whether every target was met. */
    public boolean run(List<Scenario> scenarios) throws Exception {
        Files.createDirectories(options.results());
        List<BenchAccount> accounts =
                scenarios.stream().map(Scenario::account).distinct().toList();
        BenchEnvironment environment = start(accounts);
        Map<BenchAccount, Rig> rigs =
                accounts.stream().collect(toMap(each -> each, each -> new Rig(each, environment)));
        rigs.values().forEach(Rig::pause);
        String machine = "%d cores, %s, Java %s. Hub, PostgreSQL, simulator and load all run on this machine."
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.arch"),
                        System.getProperty("java.version"));
        print.accept(machine);
        var results = new ArrayList<ScenarioResult>();
        for (Scenario scenario : scenarios) {
            print.accept("\n" + scenario.name() + ": " + scenario.title());
            ScenarioResult result = run(scenario, requireNonNull(rigs.get(scenario.account())));
            result.figures().forEach(figure -> print.accept(figure.toString()));
            results.add(result);
            new BenchReport(machine, results).writeTo(options.results());
        }
        print.accept("\nFigures and charts are in "
                + options.results().toAbsolutePath().normalize() + ".");
        return results.stream().allMatch(ScenarioResult::isMet);
    }

    private ScenarioResult run(Scenario scenario, Rig rig) throws Exception {
        rig.resume();
        var figures = new ArrayList<>(scenario.run().on(rig));
        figures.addAll(rig.finish());
        var result = new ScenarioResult(
                scenario.name(), scenario.title(), figures, rig.wholeRun().eachSecond());
        if (options.profiled()) {
            Path file = options.results().resolve(scenario.name() + "-statements.txt");
            Files.write(file, rig.environment().database().takeStatements());
        }
        rig.reset();
        return result;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The sampling ends with its executor.
    private BenchEnvironment start(List<BenchAccount> accounts) throws IOException, InterruptedException {
        var home = new Home(Files.createTempDirectory("barid-bench"));
        started.push(() -> FileSystemUtils.deleteRecursively(home.root()));
        Simulator simulator = stopAtClose(Simulator.start(0, Map.of()));
        var recorder = new ArrivalRecorder();
        simulator.get(TwilioSimulator.class).onCall(recorder::add);
        simulator.get(VonageSimulator.class).onCall(recorder::add);
        var benchHome = new BenchHome(home, accounts, simulator.url());
        BenchDatabase database = stopAtClose(BenchDatabase.start(home, options.profiled()));
        HubProcess hub = stopAtClose(new HubProcess(
                home, database.login(), hubOptions(), options.results().resolve("hub.log")));
        hub.awaitReady();
        var usage = new ResourceUsage.Gauge(hub.handle(), database);
        ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
        started.push(sampler::shutdownNow);
        sampler.scheduleWithFixedDelay(usage::sample, 1, 1, TimeUnit.SECONDS);
        return new BenchEnvironment(benchHome, hub, database, simulator, recorder, usage);
    }

    private List<String> hubOptions() {
        var hubOptions = new ArrayList<>(options.hubOptions());
        if (options.profiled()) {
            hubOptions.add(
                    0, "-XX:StartFlightRecording=filename=" + options.results().resolve("hub.jfr"));
        }
        return hubOptions;
    }

    private <T extends AutoCloseable> T stopAtClose(T running) {
        started.push(running);
        return running;
    }

    /** Stops everything that was started, newest first. */
    @Override
    public synchronized void close() {
        for (AutoCloseable part = started.poll(); part != null; part = started.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                print.accept("Stopping failed: " + e);
            }
        }
    }
}
