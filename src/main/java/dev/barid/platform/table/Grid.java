package dev.barid.platform.table;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a CSV file or a sheet, with what the top ones say about the rest.
 *
 * @param top the rows already taken from {@code rest}
 */
record Grid(List<Row> top, Rows rest, @Nullable Row header, Columns columns) {
    static Grid of(Rows rows, Columns columns) throws IOException {
        List<Row> top = rows.takeTop();
        Row header = Candidate.likeliest(top, columns)
                .map(Candidate::row)
                // Where two lists were joined, the second one's heading must not make a title of the first.
                .filter(row -> row.cells().size() > 1 || !BareList.starts(top, columns))
                .orElse(null);
        return new Grid(top, rows, header, columns);
    }

    boolean isBareList() {
        return header == null && BareList.starts(top, columns);
    }

    boolean hasRowsBelowHeader() {
        return header != null && top.get(top.size() - 1).number() > header.number();
    }

    void read(Consumer<Line> each) throws IOException {
        if (header == null && !isBareList()) {
            throw top.isEmpty() ? Refusals.empty() : Refusals.noHeader(columns);
        }
        Function<Row, Optional<Line>> toLine =
                header == null ? new BareList(columns)::toLine : new Header(header, columns)::toLine;
        for (Row row : top.subList(header == null ? 0 : top.indexOf(header) + 1, top.size())) {
            toLine.apply(row).ifPresent(each);
        }
        for (Row row = rest.next(); row != null; row = rest.next()) {
            toLine.apply(row).ifPresent(each);
        }
    }
}
