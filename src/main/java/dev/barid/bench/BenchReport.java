package dev.barid.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.barid.bench.measure.Figure;
import dev.barid.infra.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;

/** A run as {@code results.json}, and as a page that needs no script and no network. */
record BenchReport(String machine, List<ScenarioResult> outcomes) {
    void writeTo(Path folder) throws IOException {
        Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .writeValue(
                        folder.resolve("results.json"),
                        Map.of(
                                "machine",
                                machine,
                                "scenarios",
                                outcomes.stream().map(BenchReport::dataOf).toList()));
        Files.writeString(
                folder.resolve("index.html"),
                Mustache.compiler()
                        .compile(new ClassPathResource("bench/report.html").getContentAsString(UTF_8))
                        .execute(Map.of(
                                "machine",
                                machine,
                                "scenarios",
                                outcomes.stream().map(BenchReport::sectionOf).toList())));
    }

    private static Map<String, Object> dataOf(ScenarioResult result) {
        return Map.of(
                "name", result.scenario().name(),
                "title", result.scenario().title(),
                "met", result.isMet(),
                "calls_each_second", result.callsEachSecond(),
                "figures",
                        result.figures().stream()
                                .map(figure -> Map.of(
                                        "name", figure.name(),
                                        "value", figure.value(),
                                        "target", figure.target(),
                                        "met", figure.isMet(),
                                        "percentiles", figure.percentiles()))
                                .toList());
    }

    private static Map<String, Object> sectionOf(ScenarioResult result) {
        return Map.of(
                "name", result.scenario().name(),
                "title", result.scenario().title(),
                "figures",
                        result.figures().stream()
                                .map(figure -> Map.of(
                                        "name", figure.name(),
                                        "value", Figure.format(figure.value()),
                                        "target", figure.target(),
                                        "met", figure.isMet()))
                                .toList(),
                "charts",
                        BenchChart.allOf(result).stream()
                                .map(BenchChart::templateModel)
                                .toList());
    }
}
