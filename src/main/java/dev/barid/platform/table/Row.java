package dev.barid.platform.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of a CSV file or a sheet.
 *
 * @param cells those that are not empty, from left to right
 * @param fields how many its separators made, empty ones too; zero in a sheet, where a cell cannot slip sideways
 */
record Row(
        int number, List<Cell> cells, int fields, @Nullable String fault) {
    static final String TOO_LONG = "The row is longer than " + Limits.ROW_CHARS + " characters.";

    static Row faulty(int number, String fault) {
        return new Row(number, List.of(), 0, fault);
    }

    boolean isEmpty() {
        return cells.isEmpty() && fault == null;
    }

    /** Up to its last cell that is not empty. */
    int width() {
        return cells.isEmpty() ? 0 : cells.get(cells.size() - 1).column() + 1;
    }
}
