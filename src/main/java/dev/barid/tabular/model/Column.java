package dev.barid.tabular.model;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A column that the caller of the table reader knows.
 *
 * @param key the name of its cells in a {@link TableRow}, which also counts as a heading
 * @param headings what people call the column, compared by {@link #normalize}
 * @param fallbacks headings to try in order, if the file has none of {@code headings}
 * @param preferred the headings that win if a file has two of them, as "mobile" does over "phone"
 */
public record Column(String key, List<String> headings, List<String> fallbacks, List<String> preferred) {
    private static final Pattern NOT_A_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{N}]");

    public static Column of(String key) {
        return new Column(key, List.of(), List.of(), List.of());
    }

    /** In this and the {@code with} methods, commas separate the headings. */
    public static Column of(String key, String headings) {
        return new Column(key, with(List.of(), headings), List.of(), List.of());
    }

    public Column withFallbacks(String more) {
        return new Column(key, headings, with(fallbacks, more), preferred);
    }

    public Column withPreferred(String more) {
        return new Column(key, with(headings, more), fallbacks, with(preferred, more));
    }

    private static List<String> with(List<String> headings, String more) {
        return Stream.concat(headings.stream(), Stream.of(more.split(", ", -1))).toList();
    }

    /** Add this to a layout to receive the cell that lost to a preferred one, which is otherwise left out. */
    public Column secondary() {
        return of("second_" + key);
    }

    /** Drops case, spaces and punctuation, so that {@code First Name} and {@code first_name} are equal. */
    public static String normalize(String heading) {
        String bare = StringUtils.isAlphanumeric(heading)
                ? heading
                : NOT_A_LETTER_OR_DIGIT.matcher(heading).replaceAll("");
        return bare.toLowerCase(Locale.ROOT);
    }
}
