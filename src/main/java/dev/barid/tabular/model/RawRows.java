package dev.barid.tabular.model;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of a CSV file or a sheet, which skips the empty ones. */
public interface RawRows {
    /** Returns null after the last row. */
    @Nullable
    RawRow next() throws IOException;

    /** Reads the first rows, among which the header is looked for. */
    default List<RawRow> readTop() throws IOException {
        var top = new ArrayList<RawRow>();
        int chars = 0;
        while (top.size() < TableLimits.HEADER_SEARCH_ROWS && chars < TableLimits.HEADER_SEARCH_CHARS) {
            RawRow row = next();
            if (row == null) {
                break;
            }
            top.add(row);
            // A short cell costs more memory than its text does.
            chars += row.cells().stream()
                    .mapToInt(cell -> Math.max(10, cell.text().length()))
                    .sum();
        }
        return top;
    }
}
