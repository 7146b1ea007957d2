package dev.barid.tabular.model;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file or a sheet, with the header that was found among the first of them.
 *
 * @param top the rows already read from {@code rest}
 */
public record RawTable(
        List<RawRow> top, RawRows rest, @Nullable RawRow header, ColumnMatcher columns) {
    public static RawTable of(RawRows rows, ColumnMatcher columns) throws IOException {
        List<RawRow> top = rows.readTop();
        RawRow header = HeaderCandidate.likeliest(top, columns)
                .map(HeaderCandidate::row)
                // Where two lists were joined, the second list's heading must not turn the first list into a title.
                .filter(row -> row.cells().size() > 1 || !HeaderlessList.starts(top, columns))
                .orElse(null);
        return new RawTable(top, rows, header, columns);
    }

    public boolean isHeaderlessList() {
        return header == null && HeaderlessList.starts(top, columns);
    }

    public boolean hasRowsBelowHeader() {
        return header != null && top.get(top.size() - 1).number() > header.number();
    }

    public void read(Consumer<TableRow> consumer) throws IOException {
        if (header == null && !isHeaderlessList()) {
            throw top.isEmpty() ? TableProblems.empty() : TableProblems.noHeader(columns);
        }
        Function<RawRow, Optional<TableRow>> toTableRow =
                header == null ? new HeaderlessList(columns)::toTableRow : new HeaderRow(header, columns)::toTableRow;
        for (RawRow row : top.subList(header == null ? 0 : top.indexOf(header) + 1, top.size())) {
            toTableRow.apply(row).ifPresent(consumer);
        }
        for (RawRow row = rest.next(); row != null; row = rest.next()) {
            toTableRow.apply(row).ifPresent(consumer);
        }
    }
}
