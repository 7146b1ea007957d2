package dev.barid.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.barid.bench.rig.CitusCluster;
import java.util.Optional;
import java.util.stream.Stream;

/** The cluster that {@code -Dcitus=5432,5433,5434} names. With one, the shared hub and the fault suite run on it. */
public final class Citus {
    private Citus() {}

    public static Optional<CitusCluster> given() {
        return Optional.ofNullable(System.getProperty("citus"))
                .map(ports -> new CitusCluster(
                        Stream.of(ports.split(",", -1)).map(Integer::valueOf).toList()));
    }

    public static CitusCluster orSkip() {
        assumeTrue(given().isPresent(), "Skipped, as no Citus cluster was given with -Dcitus; see docs/testing.md");
        return given().orElseThrow();
    }
}
