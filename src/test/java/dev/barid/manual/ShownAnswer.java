package dev.barid.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * An answer as the manual shows it: the whole answer, or one entry of its {@code data}. An object may leave fields out,
 * a list may leave nothing out, and {@code …} stands for any text.
 */
record ShownAnswer(JsonNode shown) {
    /** An id starts with its time, so these first digits are only an example too. */
    private static final Pattern LEFT_OUT = Pattern.compile("(?:01a)?…");

    boolean isIn(String answer) {
        JsonNode actual = Json.MAPPER.readTree(answer);
        return Stream.concat(Stream.of(actual), actual.path("data").valueStream())
                .anyMatch(candidate -> matches(shown, candidate));
    }

    void assertIsIn(String answer) {
        assertThat(isIn(answer))
                .withFailMessage("The page shows %s, but the answer is %s", shown, answer)
                .isTrue();
    }

    private static boolean matches(JsonNode shown, JsonNode actual) {
        if (shown.isObject()) {
            return shown.propertyStream().allMatch(field -> matches(field.getValue(), actual.path(field.getKey())));
        }
        if (shown.isArray()) {
            return actual.isArray()
                    && actual.size() == shown.size()
                    && IntStream.range(0, shown.size()).allMatch(index -> matches(shown.get(index), actual.get(index)));
        }
        if (shown.isString() && actual.isString()) {
            return actual.asString()
                    .matches(Stream.of(LEFT_OUT.split(shown.asString(), -1))
                            .map(Pattern::quote)
                            .collect(joining(".*", "(?s)", "")));
        }
        return shown.equals(actual);
    }
}
