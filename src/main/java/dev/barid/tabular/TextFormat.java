package dev.barid.tabular;

import dev.barid.tabular.model.Cell;
import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.text.CodeFences;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The formats that a text can be in, told apart by its first lines. */
enum TextFormat {
    CSV,
    JSON_LINES,
    JSON_DOCUMENT,
    BINARY;

    private static final Pattern DOCUMENT_START = Pattern.compile("\\[\\s*([{\"]|]?$)|\\{$");

    private static final Pattern CONTROL = Pattern.compile("[\\x01-\\x08]");

    /** JSON inside a CSV cell has its quotes doubled. */
    private static final Pattern OBJECT_START = Pattern.compile("\\{\\s*\"[^\"]");

    static TextFormat of(List<String> top, ColumnMatcher columns) {
        var fences = new CodeFences();
        List<String> lines = top.stream()
                .map(Cell::strip)
                .filter(line -> !line.isEmpty() && !fences.skips(line))
                .limit(TableLimits.HEADER_SEARCH_ROWS)
                .toList();
        if (lines.isEmpty()) {
            return CSV;
        }
        if (areBinary(top)) {
            return BINARY;
        }
        if (DOCUMENT_START.matcher(lines.get(0)).lookingAt()) {
            return JSON_DOCUMENT;
        }
        boolean objects = startsObject(lines.get(0))
                || lines.stream()
                        .anyMatch(line -> startsObject(line)
                                && JsonLinesReader.parse(line).isObject());
        return objects || areJsonStrings(lines, columns) ? JSON_LINES : CSV;
    }

    /** A text may be padded with NULs below its first line, but then has no other control characters. */
    private static boolean areBinary(List<String> top) {
        String start = String.join("", top.subList(0, Math.min(top.size(), 10)));
        return top.get(0).contains("\0")
                || (start.contains("\0") && CONTROL.matcher(start).find());
    }

    private static boolean startsObject(String line) {
        return OBJECT_START.matcher(line).lookingAt();
    }

    /** One quoted column is valid as both formats. It is CSV if it has a heading, or is mostly addresses. */
    private static boolean areJsonStrings(List<String> lines, ColumnMatcher columns) {
        List<String> strings = lines.stream()
                .filter(line -> line.startsWith("\""))
                .map(JsonLinesReader::parse)
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
        long addresses = strings.stream()
                .filter(value -> columns.guessKey(value).isPresent())
                .count();
        return JsonLinesReader.parse(lines.get(0)).isString()
                && strings.size() * 2 > lines.size()
                && addresses * 2 < strings.size()
                && lines.stream()
                        .flatMap(Pattern.compile("[,;\t|]")::splitAsStream)
                        .noneMatch(field -> columns.match(field).role() == ColumnMatcher.Role.IDENTIFYING);
    }
}
