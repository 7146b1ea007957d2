package dev.barid.cli.remote;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.leftPad;
import static org.apache.commons.lang3.StringUtils.rightPad;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Lines up the rows of a reply. No cell is cut, so ids can be copied. */
final class TextTable {
    record Column(String heading, boolean alignsRight, Function<JsonNode, String> cell) {}

    private TextTable() {}

    static Column text(String heading, String field) {
        return text(heading, row -> row.path(field).asString(""));
    }

    static Column text(String heading, Function<JsonNode, String> cell) {
        return new Column(heading, false, cell);
    }

    static Column count(String heading, String field) {
        return rightAligned(
                heading, row -> row.hasNonNull(field) ? number(row.path(field).asLong()) : "");
    }

    static Column rightAligned(String heading, Function<JsonNode, String> cell) {
        return new Column(heading, true, cell);
    }

    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** Returns, for example, {@code 1 row} or {@code 1,200 rows}. */
    static String counted(long count, String thing) {
        return number(count) + " " + thing + (count == 1 ? "" : "s");
    }

    /** Returns, for example, {@code 3 DELIVERED, 1 EXPIRED}. Counts of zero are left out. */
    static String describeCounts(JsonNode counts) {
        return counts.propertyStream()
                .filter(count -> count.getValue().asLong() != 0)
                .map(count -> number(count.getValue().asLong()) + " " + count.getKey())
                .collect(joining(", "));
    }

    /** Returns no lines, not even the headings, if there are no rows. */
    static List<String> lines(Iterable<JsonNode> rows, List<Column> columns) {
        if (!rows.iterator().hasNext()) {
            return List.of();
        }
        List<List<String>> padded =
                columns.stream().map(column -> cellsOf(column, rows)).toList();
        return IntStream.range(0, padded.get(0).size())
                .mapToObj(line -> padded.stream()
                        .map(cells -> cells.get(line))
                        .collect(joining("  "))
                        .stripTrailing())
                .toList();
    }

    private static List<String> cellsOf(Column column, Iterable<JsonNode> rows) {
        var cells = new ArrayList<>(List.of(column.heading()));
        rows.forEach(row -> cells.add(column.cell().apply(row)));
        cells.replaceAll(cell -> cell.isEmpty() ? "-" : Printer.escapeControls(cell));
        int width = cells.stream().mapToInt(String::length).max().orElseThrow();
        cells.replaceAll(cell -> column.alignsRight() ? leftPad(cell, width) : rightPad(cell, width));
        return cells;
    }
}
