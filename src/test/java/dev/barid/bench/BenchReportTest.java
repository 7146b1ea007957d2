package dev.barid.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.bench.measure.Figure;
import dev.barid.infra.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchReportTest {
    @Test
    void theJsonAndThePageShowEachFigureWithItsTarget(@TempDir Path folder) throws IOException {
        var percentiles = new TreeMap<>(Map.of(50.0, 10.0, 99.0, 2_500.0, 99.9, Double.POSITIVE_INFINITY));
        List<Figure> figures =
                List.of(new Figure("p99, ms", 2_500, 1, 2_000, percentiles), Figure.withoutTarget("a < b", 1.234));

        new BenchReport("2 cores", List.of(new ScenarioResult("idle", "Login codes", figures, List.of(5, 10, 0))))
                .writeTo(folder);

        assertThat(Json.MAPPER.readTree(folder.resolve("results.json"))).isEqualTo(Json.MAPPER.readTree("""
                {"machine": "2 cores", "scenarios": [
                  {"name": "idle", "title": "Login codes", "met": false, "calls_each_second": [5, 10, 0], "figures": [
                    {"name": "p99, ms", "value": 2500.0, "target": ">= 1, <= 2,000", "met": false,
                     "percentiles": {"50.0": 10.0, "99.0": 2500.0, "99.9": "Infinity"}},
                    {"name": "a < b", "value": 1.234, "target": "", "met": true, "percentiles": {}}]}]}
                """));
        assertThat(folder.resolve("index.html"))
                .content()
                .contains(
                        "<h2>idle: <span>Login codes</span></h2>",
                        "<tr class=\"missed\"><td>p99, ms</td><td>2,500</td>",
                        "<tr><td>a &lt; b</td><td>1.23</td><td></td></tr>",
                        "<polyline points=\"0,70 200,0 400,140\"/>",
                        "<figcaption>by percentile, ms</figcaption>",
                        "<text x=\"400\" y=\"156\" text-anchor=\"middle\">99</text>");
    }
}
