package dev.barid.platform.table;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Gives each cell of a row the key of the heading above it. */
final class Header {
    private final Row header;
    private final Columns columns;
    private final Columns.@Nullable Meaning[] byColumn;
    private final Map<String, String> headings;
    private final Map<String, String> fallbacks;
    /** For a column that counts only where a preferred one is empty, that preferred column. */
    private final Map<Integer, Integer> outrankedBy = new HashMap<>();

    private final String identifyingHeading;

    Header(Row header, Columns columns) {
        if (header.cells().size() > Limits.NAMED_COLUMNS) {
            throw Refusals.tooManyColumns(header.number());
        }
        this.header = header;
        this.columns = columns;
        this.byColumn = new Columns.Meaning[header.width()];
        var firstByKey = new HashMap<String, Cell>();
        var spellings = new LinkedHashMap<String, String>();
        String identifying = "";
        for (Cell cell : header.cells()) {
            Columns.Meaning meaning = columns.meaningOf(cell.text());
            if (meaning.key().isEmpty()) {
                continue;
            }
            Cell earlier = firstByKey.putIfAbsent(meaning.key(), cell);
            if (earlier != null && meaning.role() != Columns.Role.OTHER) {
                rank(earlier, cell);
            }
            if (meaning.role() == Columns.Role.IDENTIFYING) {
                identifying = cell.text();
            }
            byColumn[cell.column()] = meaning;
            spellings.putIfAbsent(meaning.key(), cell.text());
        }
        this.fallbacks = columns.applyFallbacks(spellings);
        this.headings = Collections.unmodifiableMap(spellings);
        this.identifyingHeading = identifying;
    }

    /** A list of contacts has a phone and a mobile, and the mobile is the one to text. */
    private void rank(Cell first, Cell second) {
        String key = columns.meaningOf(first.text()).key();
        boolean firstWins = columns.isPreferred(first.text());
        if (firstWins == columns.isPreferred(second.text()) || !outrankedBy.isEmpty()) {
            throw Refusals.twoColumns(header.number(), key, first, second);
        }
        outrankedBy.put((firstWins ? second : first).column(), (firstWins ? first : second).column());
    }

    private boolean isOutranked(Cell cell, Row row) {
        Integer preferred = outrankedBy.get(cell.column());
        return preferred != null && row.cells().stream().anyMatch(other -> other.column() == preferred);
    }

    /** Empty for the header when it comes again, and for a row with nothing under any heading. */
    Optional<Line> toLine(Row row) {
        if (isRepeatedIn(row)) {
            return Optional.empty();
        }
        var line = new LineBuilder();
        headings.keySet().forEach(line::putEmpty);
        boolean blank = true;
        for (Cell cell : row.cells()) {
            Columns.Meaning meaning = cell.column() < byColumn.length ? byColumn[cell.column()] : null;
            if (meaning != null && isOutranked(cell, row)) {
                columns.secondOf(meaning).ifPresent(second -> put(line, second, cell));
            } else if (meaning != null) {
                put(line, meaning, cell);
                blank = false;
            }
        }
        line.copy(fallbacks);
        String fault = overflows(row) ? overflowOf(row) : row.fault();
        if (fault != null) {
            line.faultOfRow(fault);
        }
        return blank && fault == null
                ? Optional.empty()
                : Optional.of(line.build(row.number(), headings, row.hidden()));
    }

    /** Two columns of one name spoil only the cell, as nobody may need it. */
    private static void put(LineBuilder line, Columns.Meaning meaning, Cell cell) {
        JsonNode earlier = line.get(meaning.key());
        if (earlier.isString() && !earlier.stringValue().equals(cell.text())) {
            line.fault(
                    meaning.key(), "differs in column " + cell.letter() + ", which has the same heading: rename one");
        } else {
            line.put(meaning, cell);
        }
    }

    /** A spreadsheet pads the header to the widest row, so an equal count means a remark in a column with no heading. */
    private boolean overflows(Row row) {
        return row.width() > header.width() && row.fields() != header.fields();
    }

    private static String overflowOf(Row row) {
        return "The row has more cells than the header, up to column "
                + row.cells().get(row.cells().size() - 1).letter()
                + ". Put quotes around a cell that holds the separator.";
    }

    private boolean isRepeatedIn(Row row) {
        if (row.cells().stream().noneMatch(cell -> cell.text().equalsIgnoreCase(identifyingHeading))) {
            return false;
        }
        Map<Integer, String> expected = plainByColumn(header);
        Map<Integer, String> found = plainByColumn(row);
        if (!found.equals(expected) && Set.copyOf(found.values()).equals(Set.copyOf(expected.values()))) {
            throw Refusals.reorderedHeader(row.number(), header.number());
        }
        return found.equals(expected);
    }

    private static Map<Integer, String> plainByColumn(Row row) {
        var plain = new HashMap<Integer, String>();
        row.cells().forEach(cell -> plain.put(cell.column(), Column.plain(cell.text())));
        return plain;
    }
}
