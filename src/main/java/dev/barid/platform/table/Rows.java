package dev.barid.platform.table;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file or a sheet that are not empty. */
interface Rows {
    /** Null after the last. */
    @Nullable
    Row next() throws IOException;

    /** Takes the rows in which the header is looked for. */
    default List<Row> takeTop() throws IOException {
        var top = new ArrayList<Row>();
        int chars = 0;
        while (top.size() < Limits.HEADER_SEARCH_ROWS && chars < Limits.HEADER_SEARCH_CHARS) {
            Row row = next();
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
