package dev.barid.tabular.text;

import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.HeaderCandidate;
import dev.barid.tabular.model.RawRow;
import dev.barid.tabular.model.RawTable;
import dev.barid.tabular.model.TableRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads CSV with the separator that Excel's {@code sep=} line names, or else that gives the likeliest header. */
final class CsvReader {
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};
    private static final Pattern HINT = Pattern.compile("(?i)\"?sep=([^\"])\"?[,;\\s]*");
    private static final Comparator<SeparatorGuess> LIKELIHOOD = Comparator.comparing(
                    SeparatorGuess::header, Comparator.nullsFirst(HeaderCandidate.LIKELIHOOD))
            .thenComparingInt(SeparatorGuess::firstRowFields);

    private CsvReader() {}

    static void read(TextLines lines, ColumnMatcher columns, Consumer<TableRow> consumer) throws IOException {
        List<String> top = lines.peek();
        Matcher hint = HINT.matcher(top.isEmpty() ? "" : top.get(0));
        if (hint.matches()) {
            // Excel does not show this line, so it is not a row.
            lines.next();
        }
        char separator = hint.matches() ? hint.group(1).charAt(0) : likeliestSeparator(top, columns);
        RawTable.of(new CsvRows(lines, separator, columns), columns).read(consumer);
    }

    private static char likeliestSeparator(List<String> top, ColumnMatcher columns) throws IOException {
        var guesses = new ArrayList<SeparatorGuess>();
        for (char separator : SEPARATORS) {
            List<RawRow> rows = new CsvRows(TextLines.preview(top), separator, columns).readTop();
            guesses.add(new SeparatorGuess(
                    separator,
                    HeaderCandidate.likeliest(rows, columns).orElse(null),
                    rows.isEmpty() ? Integer.MAX_VALUE : rows.get(0).fieldCount()));
        }
        return Collections.max(guesses, LIKELIHOOD).separator();
    }

    private record SeparatorGuess(char separator, @Nullable HeaderCandidate header, int firstRowFields) {}
}
