package dev.barid.platform.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Splits lines into rows. After a row whose quotes are wrong, it goes on with the very next line. */
final class CsvRows implements Rows {
    private static final String UNCLOSED =
            "A quote opens a cell and is not closed. Remove it, or put quotes around the cell and double those inside.";

    private final TextLines lines;
    private final CSVFormat format;
    private final StrayQuotes strayQuotes;
    private final CsvFeed feed;
    private Iterator<CSVRecord> records;
    private final CodeFences fences = new CodeFences();
    private int number;

    CsvRows(TextLines lines, char separator, Columns columns) throws IOException {
        this.lines = lines;
        this.format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(true)
                .get();
        this.strayQuotes = new StrayQuotes(format, columns);
        this.feed = new CsvFeed(lines);
        this.records = format.parse(feed).iterator();
    }

    @Override
    public @Nullable Row next() throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            number++;
            if (fences.skips(line)) {
                continue;
            }
            feed.startRow(line);
            Row row = line.length() > Limits.ROW_CHARS ? Row.faulty(number, Row.TOO_LONG) : parse(line);
            for (String taken : feed.taken()) {
                lines.requireDecoded(taken, number);
            }
            if (!row.isEmpty()) {
                return row;
            }
        }
        return null;
    }

    private Row parse(String firstLine) throws IOException {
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
        return strayQuotes.split(firstLine).map(this::rowOf).orElseGet(() -> Row.faulty(number, UNCLOSED));
    }

    private Row rowOf(String[] fields) {
        var cells = new ArrayList<Cell>();
        for (int column = 0; column < fields.length; column++) {
            Cell cell = Cell.ofText(column, withoutTextFormula(Cell.strip(fields[column])));
            if (!cell.isEmpty()) {
                cells.add(cell);
            }
        }
        return new Row(number, cells, fields.length, null, false);
    }

    /** Exports write {@code ="0123"} so that Excel keeps the zero. */
    private static String withoutTextFormula(String field) {
        boolean formula = field.startsWith("=\"") && field.indexOf('"', 2) == field.length() - 1;
        return formula ? field.substring(2, field.length() - 1) : field;
    }
}
