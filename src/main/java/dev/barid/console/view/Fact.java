package dev.barid.console.view;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A label and its value, as one line of a page's list of details. */
public record Fact(String term, @Nullable Object value) {
    /** Leaves out the facts that have no value. */
    public static List<Fact> list(Fact... facts) {
        return Stream.of(facts).filter(fact -> fact.value() != null).toList();
    }

    public static List<Fact> ofEntries(Map<?, ?> values) {
        return values.entrySet().stream()
                .map(entry -> new Fact(entry.getKey().toString(), entry.getValue()))
                .toList();
    }
}
