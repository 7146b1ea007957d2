package dev.barid.bench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.platform.Home;
import dev.barid.simulator.Simulator;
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
import java.util.stream.Stream;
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
    private final Consumer<String> say;

    public Bench(Options options, Consumer<String> say) {
        this.options = options;
        this.say = say;
    }

    /** Whether every target was met. */
    public boolean run(List<Scenario> scenarios) throws IOException, InterruptedException {
        Files.createDirectories(options.results());
        Map<Setup, Rig> rigs =
                start(scenarios.stream().map(Scenario::setup).distinct().toList());
        rigs.values().forEach(Rig::pause);
        String machine = "%d cores, %s, Java %s. Hub, PostgreSQL, simulator and load all run on this machine."
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.arch"),
                        System.getProperty("java.version"));
        say.accept(machine);
        var outcomes = new ArrayList<Outcome>();
        for (Scenario scenario : scenarios) {
            say.accept("\n" + scenario + ": " + scenario.title());
            Outcome outcome = run(scenario, requireNonNull(rigs.get(scenario.setup())));
            outcome.figures().forEach(figure -> say.accept(figure.toString()));
            outcomes.add(outcome);
            new Results(machine, outcomes).writeTo(options.results());
        }
        say.accept("\nFigures and charts are in "
                + options.results().toAbsolutePath().normalize() + ".");
        return outcomes.stream().allMatch(Outcome::isMet);
    }

    private Outcome run(Scenario scenario, Rig rig) throws IOException, InterruptedException {
        Machine machine = rig.machine();
        rig.resume();
        var figures = new ArrayList<>(scenario.run().on(rig));
        figures.addAll(rig.settle());
        var outcome = new Outcome(scenario, figures, rig.wholeRun().eachSecond());
        if (options.profiled()) {
            Files.write(
                    options.results().resolve(scenario + "-statements.txt"),
                    machine.database().takeStatements());
        }
        scenario.setup().messagesIn(machine.simulator()).reset();
        scenario.setup().shipmentsIn(machine.simulator()).reset();
        machine.doorstep().clear();
        return outcome;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It ends with its executor.
    private Map<Setup, Rig> start(List<Setup> setups) throws IOException, InterruptedException {
        var home = new Home(Files.createTempDirectory("barid-bench"));
        started.push(() -> FileSystemUtils.deleteRecursively(home.root()));
        Simulator simulator = keep(Simulator.start(0, 0));
        var doorstep = new Doorstep();
        simulator.twilio().onCall(doorstep);
        simulator.vonage().onCall(doorstep);
        var benchHome = new BenchHome(home, setups, simulator.url());
        BenchDatabase database = keep(BenchDatabase.start(home, options.profiled()));
        HubProcess hub = keep(new HubProcess(
                home, database.login(), hubOptions(), options.results().resolve("hub.log")));
        hub.awaitReady();
        var costs = new Costs.Gauge(hub.handle(), database);
        ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
        started.push(sampler::shutdownNow);
        sampler.scheduleWithFixedDelay(costs::sample, 1, 1, TimeUnit.SECONDS);
        var machine = new Machine(simulator, doorstep, database, hub.operator(), costs);
        return setups.stream()
                .collect(toMap(
                        setup -> setup,
                        setup -> new Rig(
                                setup,
                                machine,
                                hub.tenant(benchHome.keyOf(setup.tenant())),
                                hub.tenant(benchHome.keyOf(setup.otherTenant())),
                                home.root().resolve("drop/" + setup.tenant() + "/backfill"))));
    }

    private List<String> hubOptions() {
        String recording =
                "-XX:StartFlightRecording=filename=" + options.results().resolve("hub.jfr");
        return Stream.concat(Stream.of(recording).filter(any -> options.profiled()), options.hubOptions().stream())
                .toList();
    }

    private <T extends AutoCloseable> T keep(T running) {
        started.push(running);
        return running;
    }

    /** Stops what it has started, newest first. */
    @Override
    public synchronized void close() {
        for (AutoCloseable part = started.poll(); part != null; part = started.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                say.accept("Stopping failed: " + e);
            }
        }
    }
}
