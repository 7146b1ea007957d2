package dev.barid.platform.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads separated values, by the separator that Excel's hint names or that makes the likeliest header. */
final class CsvTable {
    private static final char[] SEPARATORS = {',', ';', '\t', '|'};
    private static final Pattern HINT = Pattern.compile("(?i)\"?sep=([^\"])\"?[,;\\s]*");

    private CsvTable() {}

    static void read(TextLines lines, Columns columns, Consumer<Line> each) throws IOException {
        List<String> top = lines.peek();
        Matcher hint = HINT.matcher(top.isEmpty() ? "" : top.get(0));
        char separator;
        if (hint.matches()) {
            // Excel does not show this line, so it is not a row.
            lines.next();
            separator = hint.group(1).charAt(0);
        } else {
            separator = likeliestSeparator(top, columns);
        }
        Grid.of(new CsvRows(lines, separator, columns), columns).read(each);
    }

    private static char likeliestSeparator(List<String> top, Columns columns) throws IOException {
        var trials = new ArrayList<Trial>();
        for (char separator : SEPARATORS) {
            List<Row> rows = new CsvRows(TextLines.trial(top), separator, columns).takeTop();
            trials.add(new Trial(
                    separator,
                    Candidate.likeliest(rows, columns).orElse(null),
                    rows.isEmpty() ? Integer.MAX_VALUE : rows.get(0).fields()));
        }
        return Collections.max(
                        trials,
                        Comparator.comparing(Trial::header, Comparator.nullsFirst(Candidate.LIKELIHOOD))
                                .thenComparingInt(Trial::firstRowFields))
                .separator();
    }

    private record Trial(char separator, @Nullable Candidate header, int firstRowFields) {}
}
