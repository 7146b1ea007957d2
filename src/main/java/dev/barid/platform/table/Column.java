package dev.barid.platform.table;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A column that means something to whoever reads a table.
 *
 * @param key under which its cells appear in a {@link Line}; it is also one of its headings
 * @param headings what people call it, compared by {@link #plain}
 */
public record Column(String key, List<String> headings) {
    private static final Pattern NOT_A_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{N}]");

    public static Column of(String key, String... headings) {
        return new Column(key, List.of(headings));
    }

    /** Without case, spaces and punctuation, so that {@code First Name}, {@code first_name} and {@code firstName} are equal. */
    public static String plain(String heading) {
        return NOT_A_LETTER_OR_DIGIT.matcher(heading).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
