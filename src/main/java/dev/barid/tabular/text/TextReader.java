package dev.barid.tabular.text;

import dev.barid.tabular.model.Cell;
import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.model.TableRow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads a text file as CSV or as JSON Lines, which are told apart by their first lines. */
public final class TextReader {
    private static final Pattern DOCUMENT_START = Pattern.compile("\\[\\s*([{\"]|]?$)|\\{$");

    private static final Pattern CONTROL = Pattern.compile("[\\x01-\\x08]");

    /** JSON inside a CSV cell has its quotes doubled. */
    private static final Pattern OBJECT_START = Pattern.compile("\\{\\s*\"[^\"]");

    private TextReader() {}

    public static void read(
            InputStream in, @Nullable Charset charset, ColumnMatcher columns, Consumer<TableRow> consumer)
            throws IOException {
        TextLines lines = TextLines.decode(in, charset);
        if (isJsonLines(lines.peek(), columns)) {
            new JsonLinesReader(columns).read(lines, consumer);
        } else {
            CsvReader.read(lines, columns, consumer);
        }
    }

    /** Refuses a binary file or a JSON document. */
    private static boolean isJsonLines(List<String> top, ColumnMatcher columns) {
        var fences = new CodeFences();
        List<String> lines = top.stream()
                .map(Cell::strip)
                .filter(line -> !line.isEmpty() && !fences.skips(line))
                .limit(TableLimits.HEADER_SEARCH_ROWS)
                .toList();
        if (lines.isEmpty()) {
            return false;
        }
        if (areBinary(top)) {
            throw TableProblems.binary();
        }
        if (DOCUMENT_START.matcher(lines.get(0)).lookingAt()) {
            throw TableProblems.jsonDocument();
        }
        return startsObject(lines.get(0))
                || lines.stream()
                        .filter(TextReader::startsObject)
                        .map(JsonLinesReader::parse)
                        .anyMatch(JsonNode::isObject)
                || areJsonStrings(lines, columns);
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
                        .noneMatch(columns::isIdentifying);
    }
}
