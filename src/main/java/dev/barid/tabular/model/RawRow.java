package dev.barid.tabular.model;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A row of a CSV file or a sheet, before its cells are matched to columns.
 *
 * @param cells those that are not empty, from left to right
 * @param fieldCount how many fields the separators made, empty ones too; zero in a sheet, where cells cannot shift
 * @param hidden whether a sheet hides the row, by hand or by a filter
 */
public record RawRow(
        int number,
        List<Cell> cells,
        int fieldCount,
        @Nullable String fault,
        boolean hidden) {
    public static final String TOO_LONG = "The row is longer than " + TableLimits.ROW_CHARS + " characters.";

    /** The line that Markdown and database consoles draw under a header. */
    private static final Pattern RULE = Pattern.compile("[:+]?-{3,}[-+:]*");

    public static RawRow faulty(int number, String fault) {
        return new RawRow(number, List.of(), 0, fault, false);
    }

    public boolean isEmpty() {
        return fault == null
                && cells.stream().allMatch(cell -> RULE.matcher(cell.text()).matches());
    }

    /** Counts the columns up to the last cell that is not empty. */
    public int width() {
        return cells.isEmpty() ? 0 : cells.get(cells.size() - 1).column() + 1;
    }
}
