package dev.barid.platform.table;

import dev.barid.platform.input.Fault;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * One row that is not empty.
 *
 * @param number as a spreadsheet shows it
 * @param cells by {@link Column#key}, and any other column by its {@link Column#plain} heading. An empty cell is null
 * @param headings the file's own spelling of each key
 * @param faults what made the row, or a cell of it, unreadable; each names a key, or nothing for the whole row
 */
public record Line(int number, ObjectNode cells, Map<String, String> headings, List<Fault> faults) {
    @Override
    public String toString() {
        return "Line[" + number + "]";
    }
}
