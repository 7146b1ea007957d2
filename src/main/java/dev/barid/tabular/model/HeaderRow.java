package dev.barid.tabular.model;

import static java.util.stream.Collectors.toMap;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Gives each cell of a row the key of the heading above it. */
final class HeaderRow {
    private final RawRow header;
    private final ColumnMatcher columns;
    private final ColumnMatcher.@Nullable Match[] byColumn;
    private final Map<String, String> headings;
    private final Map<String, String> fallbacks;
    /** Maps a column to the preferred column that wins over it wherever both are filled. */
    private final Map<Integer, Integer> outrankedBy = new HashMap<>();

    private String identifyingHeading = "";

    HeaderRow(RawRow header, ColumnMatcher columns) {
        if (header.cells().size() > TableLimits.NAMED_COLUMNS) {
            throw TableProblems.tooManyColumns(header.number());
        }
        this.header = header;
        this.columns = columns;
        this.byColumn = new ColumnMatcher.Match[header.width()];
        var firstByKey = new HashMap<String, Cell>();
        var spellings = new LinkedHashMap<String, String>();
        for (Cell cell : header.cells()) {
            ColumnMatcher.Match match = columns.match(cell.text());
            if (match.key().isEmpty()) {
                continue;
            }
            Cell earlier = firstByKey.putIfAbsent(match.key(), cell);
            if (earlier != null && match.role() != ColumnMatcher.Role.OTHER) {
                rank(match.key(), earlier, cell);
            }
            if (match.role() == ColumnMatcher.Role.IDENTIFYING) {
                identifyingHeading = cell.text();
            }
            byColumn[cell.column()] = match;
            spellings.putIfAbsent(match.key(), cell.text());
        }
        this.fallbacks = columns.applyFallbacks(spellings);
        this.headings = Collections.unmodifiableMap(spellings);
    }

    /** A list of contacts has a phone and a mobile, and the mobile is the one to text. */
    private void rank(String key, Cell first, Cell second) {
        boolean firstWins = columns.isPreferred(first.text());
        if (firstWins == columns.isPreferred(second.text()) || !outrankedBy.isEmpty()) {
            throw TableProblems.twoColumns(header.number(), key, first, second);
        }
        outrankedBy.put((firstWins ? second : first).column(), (firstWins ? first : second).column());
    }

    private boolean isOutranked(Cell cell, RawRow row) {
        Integer preferred = outrankedBy.get(cell.column());
        return preferred != null && row.cells().stream().anyMatch(other -> other.column() == preferred);
    }

    /** Returns empty for a repeat of the header, and for a row with nothing under any heading. */
    Optional<TableRow> toTableRow(RawRow row) {
        if (isRepeatedIn(row)) {
            return Optional.empty();
        }
        var builder = new TableRowBuilder();
        headings.keySet().forEach(builder::putEmpty);
        boolean blank = true;
        for (Cell cell : row.cells()) {
            ColumnMatcher.Match match = cell.column() < byColumn.length ? byColumn[cell.column()] : null;
            if (match != null && isOutranked(cell, row)) {
                columns.secondaryOf(match).ifPresent(second -> put(builder, second, cell));
            } else if (match != null) {
                put(builder, match, cell);
                blank = false;
            }
        }
        builder.copyFallbacks(fallbacks);
        String fault = faultOf(row);
        if (fault != null) {
            builder.rowFault(fault);
        }
        return blank && fault == null
                ? Optional.empty()
                : Optional.of(builder.build(row.number(), headings, row.hidden()));
    }

    /** Two columns with one heading make only that cell faulty, as the caller may not need it. */
    private static void put(TableRowBuilder builder, ColumnMatcher.Match match, Cell cell) {
        JsonNode earlier = builder.get(match.key());
        if (earlier.isString() && !earlier.stringValue().equals(cell.text())) {
            builder.fault(
                    match.key(), "differs in column " + cell.letter() + ", which has the same heading: rename one");
        } else {
            builder.put(match, cell);
        }
    }

    /** A spreadsheet pads the header to the widest row, so equal field counts mean a remark under no heading. */
    private @Nullable String faultOf(RawRow row) {
        if (row.width() <= header.width() || row.fieldCount() == header.fieldCount()) {
            return row.fault();
        }
        return "The row has more cells than the header, up to column "
                + row.cells().get(row.cells().size() - 1).letter()
                + ". Put quotes around a cell that holds the separator.";
    }

    private boolean isRepeatedIn(RawRow row) {
        if (row.cells().stream().noneMatch(cell -> cell.text().equalsIgnoreCase(identifyingHeading))) {
            return false;
        }
        Map<Integer, String> expected = normalizedByColumn(header);
        Map<Integer, String> found = normalizedByColumn(row);
        if (!found.equals(expected) && Set.copyOf(found.values()).equals(Set.copyOf(expected.values()))) {
            throw TableProblems.reorderedHeader(row.number(), header.number());
        }
        return found.equals(expected);
    }

    private static Map<Integer, String> normalizedByColumn(RawRow row) {
        return row.cells().stream().collect(toMap(Cell::column, cell -> Column.normalize(cell.text())));
    }
}
