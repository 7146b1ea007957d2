package dev.barid.tabular.model;

import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * A row that is not empty, with its cells matched to columns.
 *
 * @param number as a spreadsheet shows it
 * @param cells by {@link Column#key}, or by the normalized heading of an unknown column. An empty cell is null
 * @param headings the file's own spelling of each key
 * @param faults why the row or a cell is unreadable. A fault of the whole row has an empty key
 * @param hidden whether a sheet hides the row, by hand or by a filter
 */
public record TableRow(int number, ObjectNode cells, Map<String, String> headings, List<Fault> faults, boolean hidden) {
    /**
     * Adds the row's own faults to {@code found}. If there are any, later faults only follow from them, and are
     * dropped.
     */
    public Field read(List<Fault> found) {
        found.addAll(faults);
        return Field.root(cells, faults.isEmpty() ? found::add : following -> {});
    }

    @Override
    public String toString() {
        return "TableRow[" + number + "]";
    }
}
