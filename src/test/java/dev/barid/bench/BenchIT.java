package dev.barid.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.testing.BaridProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Checks the bench's counts and files, and not its figures, which depend on the machine. */
class BenchIT {
    @Test
    void aSmallRunChecksItsCountsAndWritesItsFiguresAndCharts(@TempDir Path folder) throws IOException {
        Path results = folder.resolve("results");
        try (var bench = launch(folder, "ceiling sprint")) {
            assertThat(bench.exitCode()).isOne();
            assertThat(bench.output()).startsWith("There is no scenario sprint. There are: ceiling, ");
        }
        try (var bench = launch(folder, "campaign-slow --size 1000 --hub-option=-XX:TieredStopAtLevel=1")) {
            assertThat(bench.exitCode()).as(bench::output).isZero();
            assertThat(bench.output()).containsPattern("messages lost +0 ").containsPattern("messages doubled +0 ");
        }

        JsonNode scenario =
                Json.MAPPER.readTree(results.resolve("results.json")).at("/scenarios/0");
        assertThat(scenario.path("calls_each_second")
                        .valueStream()
                        .mapToInt(JsonNode::asInt)
                        .sum())
                .isEqualTo(1_000);
        assertThat(results.resolve("index.html")).content().contains("campaign-slow", "<polyline points=\"0,");
    }

    /** Goes through the package's launcher, which alone loads the bench's jar. */
    private static BaridProcess launch(Path folder, String arguments) throws IOException {
        return BaridProcess.inShell(
                Map.of(
                        "FOLDER",
                        folder.toString(),
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "JAVA_OPTS",
                        "-XX:TieredStopAtLevel=1"),
                """
                tar -xf target/barid.tar -C "$FOLDER"
                "$FOLDER/barid/bin/barid" bench %s --results "$FOLDER/results"
                """.formatted(arguments));
    }
}
