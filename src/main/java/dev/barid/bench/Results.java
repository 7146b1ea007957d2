package dev.barid.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import dev.barid.platform.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;

/** A run as {@code results.json}, and as a page that needs no script and no network. */
record Results(String machine, List<Outcome> outcomes) {
    void writeTo(Path folder) throws IOException {
        Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .writeValue(
                        folder.resolve("results.json"),
                        Map.of(
                                "machine",
                                machine,
                                "scenarios",
                                outcomes.stream().map(Results::dataOf).toList()));
        Files.writeString(
                folder.resolve("index.html"),
                Mustache.compiler()
                        .compile(new ClassPathResource("pages/bench.html").getContentAsString(UTF_8))
                        .execute(Map.of(
                                "machine",
                                machine,
                                "scenarios",
                                outcomes.stream().map(Results::sectionOf).toList())));
    }

    private static Map<String, Object> dataOf(Outcome outcome) {
        return Map.of(
                "name", outcome.scenario().name(),
                "title", outcome.scenario().title(),
                "met", outcome.isMet(),
                "calls_each_second", outcome.callsEachSecond(),
                "figures",
                        outcome.figures().stream()
                                .map(figure -> Map.of(
                                        "name", figure.name(),
                                        "value", figure.value(),
                                        "target", figure.target(),
                                        "met", figure.isMet(),
                                        "percentiles", figure.percentiles()))
                                .toList());
    }

    private static Map<String, Object> sectionOf(Outcome outcome) {
        return Map.of(
                "name", outcome.scenario().name(),
                "title", outcome.scenario().title(),
                "figures",
                        outcome.figures().stream()
                                .map(figure -> Map.of(
                                        "name", figure.name(),
                                        "value", Figure.written(figure.value()),
                                        "target", figure.target(),
                                        "met", figure.isMet()))
                                .toList(),
                "charts", Chart.allOf(outcome).stream().map(Chart::drawn).toList());
    }
}
