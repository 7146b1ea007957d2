package dev.barid.cli.remote;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    static List<JsonNode> rows(JsonNode list) {
        return list.valueStream().toList();
    }

    /** Returns no lines, not even the headings, if there are no rows. */
    static List<String> lines(List<JsonNode> rows, List<Column> columns) {
        if (rows.isEmpty()) {
            return List.of();
        }
        List<List<String>> padded =
                columns.stream().map(column -> cellsOf(column, rows)).toList();
        return IntStream.rangeClosed(0, rows.size())
                .mapToObj(line -> padded.stream()
                        .map(cells -> cells.get(line))
                        .collect(joining("  "))
                        .stripTrailing())
                .toList();
    }

    private static List<String> cellsOf(Column column, List<JsonNode> rows) {
        List<String> cells = Stream.concat(
                        Stream.of(column.heading()), rows.stream().map(column.cell()))
                .map(cell -> cell.isEmpty() ? "-" : Printer.escapeControls(cell))
                .toList();
        int width = cells.stream().mapToInt(String::length).max().orElseThrow();
        return cells.stream()
                .map(cell -> {
                    String gap = " ".repeat(width - cell.length());
                    return column.alignsRight() ? gap + cell : cell + gap;
                })
                .toList();
    }
}
