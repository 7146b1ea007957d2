package dev.barid.bench;

import dev.barid.bench.scenario.DbSchedulerReference;
import dev.barid.bench.scenario.Scenarios;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.boot.logging.LoggingSystem;

/** The speed scenarios beside both references: {@code ./mvnw verify -Preferences}. */
final class Comparison {
    private Comparison() {}

    /** The arguments are the size of a campaign, then the scenarios to run, if not all. */
    public static void main(String[] arguments) throws Exception {
        LoggingSystem.get(Comparison.class.getClassLoader()).beforeInitialize();
        List<String> chosen = List.of(arguments).subList(1, arguments.length);
        boolean met;
        var options = new Bench.Options(Path.of("target/bench"), Boolean.getBoolean("profile"), List.of());
        Consumer<String> print = System.out::println;
        try (var bench = new Bench(options, print)) {
            Runtime.getRuntime().addShutdownHook(new Thread(bench::close));
            met = bench.run(
                    Scenarios.ofSpeed(Integer.parseInt(arguments[0]), List.of(DbSchedulerReference.CLIENT)).stream()
                            .filter(scenario -> chosen.isEmpty() || chosen.contains(scenario.name()))
                            .toList());
        }
        System.exit(met ? 0 : 1);
    }
}
