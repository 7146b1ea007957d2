package dev.barid.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.barid.bench.measure.Figure;
import dev.barid.infra.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.springframework.core.io.ClassPathResource;

/** A run as {@code results.json}, and as a page that needs no script and no network. Both read the records by name. */
record BenchReport(String machine, List<ScenarioResult> scenarios) {
    void writeTo(Path folder) throws IOException {
        Json.MAPPER.writerWithDefaultPrettyPrinter().writeValue(folder.resolve("results.json"), this);
        Template page = Mustache.compiler()
                .withFormatter(value -> value instanceof Double number ? Figure.format(number) : value.toString())
                .compile(new ClassPathResource("bench/report.html").getContentAsString(UTF_8));
        Files.writeString(folder.resolve("index.html"), page.execute(this));
    }
}
