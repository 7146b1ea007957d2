package dev.barid.platform.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A list with one address a row and no header, in which each value names its own column. */
record BareList(Columns columns) {
    static boolean starts(List<Row> top, Columns columns) {
        return !top.isEmpty()
                && top.get(0).cells().size() == 1
                && columns.guess(top.get(0).cells().get(0)).isPresent();
    }

    /** Empty for a heading, which is left where two lists were joined. */
    Optional<Line> toLine(Row row) {
        if (row.fault() != null) {
            return faulty(row, row.fault());
        }
        if (row.cells().size() > 1) {
            return faulty(row, "The row has more than one cell, which a list without a header cannot have.");
        }
        Cell cell = row.cells().get(0);
        Optional<String> key = columns.guess(cell);
        if (key.isPresent()) {
            var line = new LineBuilder();
            line.put(new Columns.Meaning(key.get(), Columns.Role.IDENTIFYING), cell);
            return Optional.of(line.build(row.number(), Map.of(key.get(), key.get()), row.hidden()));
        }
        if (columns.meaningOf(cell.text()).role() == Columns.Role.IDENTIFYING) {
            return Optional.empty();
        }
        return faulty(
                row,
                cell.fault() == null
                        ? "The value is not recognised as an address, and there is no header to say what it is."
                        : "The value is unreadable: " + cell.fault() + ".");
    }

    private static Optional<Line> faulty(Row row, String fault) {
        var line = new LineBuilder();
        line.faultOfRow(fault);
        return Optional.of(line.build(row.number(), Map.of(), row.hidden()));
    }
}
