package dev.barid.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.barid.infra.Json;
import dev.barid.infra.alert.Alert;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files in {@code monitoring/}. Outside CI, a test that needs {@code promtool} is skipped where there is none. */
class PrometheusRulesTest {
    private static final Path RULES = Path.of("monitoring/alerts.yaml");

    static List<String> dashboardQueries() throws IOException {
        return Json.MAPPER
                .readTree(Files.readString(Path.of("monitoring/dashboard.json")))
                .findValuesAsString("expr");
    }

    private static String promtool(String... arguments) throws IOException, InterruptedException {
        boolean installed = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, "promtool")));
        assumeTrue(installed || System.getenv("CI") != null, "No promtool is on the PATH");
        Process process = new ProcessBuilder(Stream.concat(Stream.of("promtool"), Stream.of(arguments))
                        .toList())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private static List<String> inRules(String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(RULES))
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    @Test
    void theRulesAndTheScrapeConfigurationAreSound() throws Exception {
        assertThat(promtool("check", "rules", RULES.toString())).contains("SUCCESS");
        assertThat(promtool("check", "config", "--syntax-only", "monitoring/prometheus.yaml"))
                .contains("SUCCESS");
    }

    @Test
    void eachRuleFiresWhenItShouldAndOnlyThen() throws Exception {
        Path tests = Path.of("monitoring/alerts.test.yaml");

        assertThat(Files.readString(tests)).contains(inRules("alert: (\\w+)"));
        assertThat(promtool("test", "rules", tests.toString())).contains("SUCCESS");
    }

    @Test
    void theDashboardsQueriesAreSound(@TempDir Path folder) throws Exception {
        List<String> queries = dashboardQueries();
        var rules = IntStream.range(0, queries.size())
                .mapToObj(index -> Map.of(
                        "record", "query" + index, "expr", queries.get(index).replaceAll("\\$__\\w+", "5m")))
                .toList();
        Path file = Files.writeString(
                folder.resolve("queries.yaml"),
                Json.text(Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules)))));

        assertThat(promtool("check", "rules", file.toString())).contains(queries.size() + " rules found");
    }

    @Test
    void theRunbookHasASectionForEachRuleAndEachOfTheHubsAlerts() throws IOException {
        List<String> anchors = Files.readAllLines(Path.of("docs/monitoring.md")).stream()
                .filter(line -> line.startsWith("### "))
                .map(line -> line.substring(4).toLowerCase(Locale.ROOT).replace(' ', '-'))
                .toList();

        assertThat(inRules("(runbook): ")).hasSameSizeAs(inRules("(alert): "));
        assertThat(anchors)
                .containsAll(inRules("monitoring\\.md#([\\w-]+)"))
                .containsAll(
                        Stream.of(Alert.Kind.values()).map(Alert.Kind::toString).toList());
    }
}
