package dev.barid.tabular.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A list with one address a row and no header. Each value's column is guessed from the value. */
record HeaderlessList(ColumnMatcher columns) {
    static boolean starts(List<RawRow> top, ColumnMatcher columns) {
        return !top.isEmpty()
                && top.get(0).cells().size() == 1
                && columns.guessKey(top.get(0).cells().get(0)).isPresent();
    }

    /** Returns empty for a heading, which is left where two lists were joined. */
    Optional<TableRow> toTableRow(RawRow row) {
        if (row.fault() != null) {
            return faulty(row, row.fault());
        }
        if (row.cells().size() > 1) {
            return faulty(row, "The row has more than one cell, which a list without a header cannot have.");
        }
        Cell cell = row.cells().get(0);
        Optional<String> key = columns.guessKey(cell);
        if (key.isPresent()) {
            var builder = new TableRowBuilder();
            builder.put(new ColumnMatcher.Match(key.get(), ColumnMatcher.Role.IDENTIFYING), cell);
            return Optional.of(builder.build(row.number(), Map.of(key.get(), key.get()), row.hidden()));
        }
        if (columns.isIdentifying(cell.text())) {
            return Optional.empty();
        }
        if (cell.fault() != null) {
            return faulty(row, "The value is unreadable: " + cell.fault() + ".");
        }
        return faulty(row, "The value is not recognised as an address, and there is no header to say what it is.");
    }

    private static Optional<TableRow> faulty(RawRow row, String fault) {
        var builder = new TableRowBuilder();
        builder.rowFault(fault);
        return Optional.of(builder.build(row.number(), Map.of(), row.hidden()));
    }
}
