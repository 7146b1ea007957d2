package dev.barid.tabular.xlsx;

import dev.barid.tabular.model.Cell;
import dev.barid.tabular.model.RawRow;
import dev.barid.tabular.model.RawRows;
import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.xlsx.format.DateCellFormatter;
import java.io.IOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a sheet. */
final class SheetRows implements RawRows {
    private static final int EXCEL_COLUMNS = 16_384;

    private final XmlCursor xml;
    private final SharedStrings strings;
    private final CellStyles styles;
    private int number;

    SheetRows(XmlCursor xml, SharedStrings strings, CellStyles styles) {
        this.xml = xml;
        this.strings = strings;
        this.styles = styles;
    }

    @Override
    public @Nullable RawRow next() throws IOException {
        while (xml.nextElement()) {
            if (xml.is("row") && xml.depth() == 3) {
                RawRow row = readRow();
                if (!row.isEmpty()) {
                    return row;
                }
            }
        }
        return null;
    }

    /** Some writers leave out the references of rows and cells, each of which then follows the one before. */
    private RawRow readRow() throws IOException {
        number = xml.attribute("r", number + 1);
        boolean hidden = Set.of("1", "true").contains(xml.attribute("hidden"))
                || xml.attribute("ht").matches("0(\\.0*)?");
        var cells = new ArrayList<Cell>();
        int column = -1;
        long chars = 0;
        for (int row = xml.depth(); xml.nextElementWithin(row); ) {
            if (xml.is("c")) {
                column = columnOf(xml.attribute("r"), column);
                Cell cell = readCell(column);
                chars += cell.text().length();
                if (!cell.isEmpty() && chars <= TableLimits.ROW_CHARS) {
                    cells.add(cell);
                }
            }
        }
        return chars > TableLimits.ROW_CHARS
                ? new RawRow(number, List.of(), 0, RawRow.TOO_LONG, hidden)
                : new RawRow(number, cells, 0, null, hidden);
    }

    /** The column of a reference such as {@code AB7}, counted from zero. */
    private static int columnOf(String reference, int previous) {
        int fromOne = 0;
        for (int i = 0; i < reference.length() && Character.isLetter(reference.charAt(i)); i++) {
            int letter = Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
            fromOne = Math.min(fromOne * 26 + letter, EXCEL_COLUMNS + 1);
        }
        int column = fromOne == 0 ? previous + 1 : fromOne - 1;
        if (column <= previous || column >= EXCEL_COLUMNS) {
            throw TableProblems.damagedWorkbook();
        }
        return column;
    }

    private Cell readCell(int column) throws IOException {
        String type = xml.attribute("t");
        int style = xml.attribute("s", 0);
        boolean formula = false;
        String value = "";
        for (int cell = xml.depth(); xml.nextElementWithin(cell); ) {
            if (xml.is("v")) {
                value = xml.text();
            } else if (xml.is("is")) {
                value = RichText.read(xml);
            } else {
                formula |= xml.is("f");
            }
        }
        if (value.isEmpty()) {
            return formula && !type.equals("str")
                    ? Cell.faulty(column, "is a formula that was never calculated: open the workbook and save it again")
                    : Cell.ofText(column, "");
        }
        return switch (type) {
            case "s" -> Cell.ofText(column, strings.get(XmlCursor.index(value)));
            case "inlineStr" -> Cell.ofText(column, value);
            case "str" -> Cell.ofText(column, RichText.unescape(value));
            case "b" -> Cell.ofText(column, value.equals("1") || value.equals("true") ? "TRUE" : "FALSE");
            case "e" -> Cell.faulty(column, "shows a formula's error, such as #N/A or #REF!");
            case "d" -> isoDate(column, value, style);
            default -> number(column, value, style);
        };
    }

    private Cell number(int column, String value, int style) {
        try {
            return styles.formatterOf(style).format(column, Double.parseDouble(value));
        } catch (NumberFormatException textWithoutItsType) {
            return Cell.ofText(column, value);
        }
    }

    /** Strict workbooks store a date as ISO 8601 and not as a count of days. */
    private Cell isoDate(int column, String value, int style) {
        if (!(styles.formatterOf(style) instanceof DateCellFormatter formatter)) {
            return Cell.ofText(column, value);
        }
        try {
            LocalDateTime moment = value.contains("T")
                    ? LocalDateTime.parse(value, DateTimeFormatter.ISO_DATE_TIME)
                    : LocalDate.parse(value).atStartOfDay();
            return formatter.format(column, moment);
        } catch (DateTimeParseException timeOrDuration) {
            return Cell.ofText(column, value);
        }
    }
}
