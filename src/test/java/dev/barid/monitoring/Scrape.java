package dev.barid.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.TestHub;
import java.util.List;
import java.util.stream.Stream;

/** What {@code /actuator/prometheus} answered. */
record Scrape(String text) {
    static Scrape of(TestHub hub) {
        Api.Answer answer = Api.operator(hub.managementUrl(), "support", "support-password")
                .unchecked("GET", "/actuator/prometheus", "");
        assertThat(answer.status()).isEqualTo(200);
        return new Scrape(answer.text());
    }

    /** @param labels each as {@code name=value}, or a name alone for any value */
    List<Double> values(String metric, String... labels) {
        return text.lines()
                .filter(line -> line.startsWith(metric + "{") || line.startsWith(metric + " "))
                .filter(line -> Stream.of(labels)
                        .map(label -> label.contains("=") ? label.replace("=", "=\"") + "\"" : label + "=")
                        .allMatch(label -> line.contains("{" + label) || line.contains("," + label)))
                .map(line -> Double.valueOf(line.substring(line.lastIndexOf(' ') + 1)))
                .toList();
    }

    double sum(String metric, String... labels) {
        return values(metric, labels).stream().mapToDouble(Double::doubleValue).sum();
    }
}
