package dev.barid.tabular.model;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A column that means something to whoever reads a table.
 *
 * @param key under which its cells appear in a {@link TableRow}; it is also one of its headings
 * @param headings what people call it, compared by {@link #normalize}
 * @param fallbacks headings of which the first that a file has is taken, if the file has none of the others
 * @param preferred those of its headings that outrank the rest, where a list of contacts has two such columns
 */
public record Column(String key, List<String> headings, List<String> fallbacks, List<String> preferred) {
    private static final Pattern NOT_A_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{N}]");

    public static Column of(String key, String... headings) {
        return new Column(key, List.of(headings), List.of(), List.of());
    }

    public Column withFallbacks(String... more) {
        return new Column(
                key,
                headings,
                Stream.concat(fallbacks.stream(), Stream.of(more)).toList(),
                preferred);
    }

    public Column withPreferred(String... more) {
        return new Column(key, Stream.concat(headings.stream(), Stream.of(more)).toList(), fallbacks, List.of(more));
    }

    /** In a layout, it takes the cell that a preferred one has outranked, which is otherwise left out. */
    public Column secondary() {
        return of("second_" + key);
    }

    /** Without case, spaces and punctuation, so that {@code First Name}, {@code first_name} and {@code firstName} are equal. */
    public static String normalize(String heading) {
        return NOT_A_LETTER_OR_DIGIT.matcher(heading).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
