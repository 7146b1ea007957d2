package dev.barid.platform.table;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of a CSV file or a sheet.
 *
 * @param cells those that are not empty, from left to right
 * @param fields how many its separators made, empty ones too; zero in a sheet, where a cell cannot slip sideways
 * @param hidden in a sheet, by hand or by a filter
 */
record Row(
        int number, List<Cell> cells, int fields, @Nullable String fault, boolean hidden) {
    static final String TOO_LONG = "The row is longer than " + Limits.ROW_CHARS + " characters.";

    /** The line that Markdown and database consoles draw under a header. */
    private static final Pattern RULE = Pattern.compile("[:+]?-{3,}[-+:]*");

    static Row faulty(int number, String fault) {
        return new Row(number, List.of(), 0, fault, false);
    }

    boolean isEmpty() {
        return fault == null
                && cells.stream().allMatch(cell -> RULE.matcher(cell.text()).matches());
    }

    /** Up to its last cell that is not empty. */
    int width() {
        return cells.isEmpty() ? 0 : cells.get(cells.size() - 1).column() + 1;
    }
}
