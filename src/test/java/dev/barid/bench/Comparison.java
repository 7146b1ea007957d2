package dev.barid.bench;

import dev.barid.bench.scenario.DbSchedulerReference;
import dev.barid.cli.Barid;
import java.util.List;

/** {@code barid bench} with db-scheduler among its references: {@code ./mvnw verify -Preferences}. */
final class Comparison {
    private Comparison() {}

    public static void main(String[] arguments) {
        Barid.runWith(new BenchCommand(List.of(DbSchedulerReference.CLIENT)), arguments);
    }
}
