package dev.barid.console.view;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A label and its value, as one line of a page's list of details. */
public record Fact(String term, Object value) {
    /** Empty if the value is null, so that the line is left out. */
    public static Stream<Fact> of(String term, @Nullable Object value) {
        return Stream.ofNullable(value).map(given -> new Fact(term, given));
    }

    @SafeVarargs
    public static List<Fact> list(Stream<Fact>... facts) {
        var all = new ArrayList<Fact>();
        for (Stream<Fact> some : facts) {
            some.forEach(all::add);
        }
        return all;
    }
}
