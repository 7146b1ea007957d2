package dev.barid.tabular.model;

import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * One row that is not empty.
 *
 * @param number as a spreadsheet shows it
 * @param cells by {@link Column#key}, and any other column by its {@link Column#normalize} heading. An empty cell is null
 * @param headings the file's own spelling of each key
 * @param faults what made the row, or a cell of it, unreadable; each names a key, or nothing for the whole row
 * @param hidden in a sheet, by hand or by a filter
 */
public record TableRow(int number, ObjectNode cells, Map<String, String> headings, List<Fault> faults, boolean hidden) {
    /** Starts with the row's own faults. Where it has some, what follows from them is left unsaid. */
    public Field read(List<Fault> found) {
        found.addAll(faults);
        return Field.root(cells, faults.isEmpty() ? found::add : following -> {});
    }

    @Override
    public String toString() {
        return "Line[" + number + "]";
    }
}
