package dev.barid.tabular.text;

import dev.barid.tabular.model.Cell;
import dev.barid.tabular.model.ColumnMatcher;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** Handles CSV lines whose quotes were typed as text. */
final class StrayQuotes {
    private final CSVFormat lenient;
    private final Pattern separator;
    private final ColumnMatcher columns;

    StrayQuotes(CSVFormat format, ColumnMatcher columns) {
        this.lenient = format.builder().setTrailingData(true).get();
        this.separator = Pattern.compile(Pattern.quote(format.getDelimiterString()));
        this.columns = columns;
    }

    /** Splits a line with a cell such as {@code "Big" Sam}. Returns empty if a quote is not closed on that line. */
    Optional<String[]> split(String line) throws IOException {
        String[] parsed;
        try (CSVParser parser = CSVParser.parse(line, lenient)) {
            parsed = parser.iterator().next().values();
        } catch (UncheckedIOException unclosed) {
            return Optional.empty();
        }
        // The parser drops such quotes. They can be kept wherever no quote guards a separator.
        String[] typed = separator.split(line, -1);
        return Optional.of(
                typed.length == parsed.length
                        ? Arrays.stream(typed).map(StrayQuotes::unquote).toArray(String[]::new)
                        : parsed);
    }

    private static String unquote(String field) {
        String text = Cell.strip(field);
        boolean quoted = text.length() > 1 && text.startsWith("\"") && text.endsWith("\"");
        return quoted ? text.substring(1, text.length() - 1).replace("\"\"", "\"") : text;
    }

    /**
     * Whether a stray quote was closed by another, rows further down. That is valid CSV, but the first and the last
     * line are then whole rows, with addresses in the same column.
     */
    boolean joinedRows(List<String> lines, int fields) {
        if (lines.size() == 1) {
            return false;
        }
        String[] first = separator.split(lines.get(0), -1);
        String[] last = separator.split(lines.get(lines.size() - 1), -1);
        return first.length == last.length
                && first.length >= fields
                && IntStream.range(0, first.length).anyMatch(i -> isAddress(first[i]) && isAddress(last[i]));
    }

    private boolean isAddress(String field) {
        return columns.guessKey(unquote(field)).isPresent();
    }
}
