package dev.barid.tabular.text;

import dev.barid.tabular.model.Cell;
import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.RawRow;
import dev.barid.tabular.model.RawRows;
import dev.barid.tabular.model.TableLimits;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Splits lines into rows. After a row with unbalanced quotes, reading goes on with the very next line. */
final class CsvRows implements RawRows {
    private static final String UNCLOSED =
            "A quote opens a cell and is not closed. Remove it, or put quotes around the cell and double those inside.";

    private final TextLines lines;
    private final CSVFormat format;
    private final StrayQuotes strayQuotes;
    private final CsvLineFeed feed;
    private Iterator<CSVRecord> records;
    private final CodeFences fences = new CodeFences();
    private int number;

    CsvRows(TextLines lines, char separator, ColumnMatcher columns) throws IOException {
        this.lines = lines;
        this.format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        this.strayQuotes = new StrayQuotes(format, columns);
        this.feed = new CsvLineFeed(lines);
        this.records = format.parse(feed).iterator();
    }

    @Override
    public @Nullable RawRow next() throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            number++;
            if (fences.skips(line)) {
                continue;
            }
            feed.startRow(line);
            RawRow row = line.length() > TableLimits.ROW_CHARS ? RawRow.faulty(number, RawRow.TOO_LONG) : parse(line);
            for (String taken : feed.taken()) {
                lines.requireDecoded(taken, number);
            }
            if (!row.isEmpty()) {
                return row;
            }
        }
        return null;
    }

    private RawRow parse(String firstLine) throws IOException {
        try {
            String[] fields = records.next().values();
            if (!strayQuotes.joinedRows(feed.taken(), fields.length)) {
                return rowOf(fields);
            }
        } catch (UncheckedIOException e) {
            if (!(e.getCause() instanceof CSVException)) {
                throw e.getCause();
            }
            records = format.parse(feed).iterator();
        }
        feed.keepOnlyFirstLine();
        return strayQuotes.split(firstLine).map(this::rowOf).orElseGet(() -> RawRow.faulty(number, UNCLOSED));
    }

    private RawRow rowOf(String[] fields) {
        var cells = new ArrayList<Cell>();
        for (int column = 0; column < fields.length; column++) {
            Cell cell = Cell.ofText(column, withoutTextFormula(Cell.strip(fields[column])));
            if (!cell.isEmpty()) {
                cells.add(cell);
            }
        }
        return new RawRow(number, cells, fields.length, null, false);
    }

    /** Exports write {@code ="0123"} so that Excel keeps the zero. */
    private static String withoutTextFormula(String field) {
        boolean formula = field.startsWith("=\"") && field.indexOf('"', 2) == field.length() - 1;
        return formula ? field.substring(2, field.length() - 1) : field;
    }
}
