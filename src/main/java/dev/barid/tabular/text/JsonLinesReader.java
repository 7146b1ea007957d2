package dev.barid.tabular.text;

import dev.barid.infra.Json;
import dev.barid.tabular.model.Cell;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.ColumnMatcher;
import dev.barid.tabular.model.RawRow;
import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableRow;
import dev.barid.tabular.model.TableRowBuilder;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;

/** Reads one JSON object or string a line. */
final class JsonLinesReader {
    private static final String PARAMS = "params";
    private static final int MAX_CACHED_KEYS = 1_000;
    private static final int MAX_CACHED_KEY_CHARS = 200;

    private final ColumnMatcher columns;
    private final Map<String, ColumnMatcher.Match> matches = new HashMap<>();

    JsonLinesReader(ColumnMatcher columns) {
        this.columns = columns;
    }

    void read(TextLines lines, Consumer<TableRow> consumer) throws IOException {
        int number = 0;
        var fences = new CodeFences();
        for (String text = lines.next(); text != null; text = lines.next()) {
            lines.requireDecoded(text, ++number);
            if (!fences.skips(text) && !Cell.strip(text).isEmpty()) {
                consumer.accept(toTableRow(number, text));
            }
        }
    }

    /** Returns a missing node if the line is not valid JSON. The parser's message is dropped, as it quotes the line. */
    static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(Cell.strip(text));
        } catch (JacksonException | NumberFormatException invalid) {
            return Json.MAPPER.missingNode();
        }
    }

    private TableRow toTableRow(int number, String text) {
        var builder = new TableRowBuilder();
        var headings = new HashMap<String, String>();
        boolean tooLong = text.length() > TableLimits.ROW_CHARS;
        JsonNode json = tooLong ? Json.MAPPER.missingNode() : parse(text);
        if (json.isObject()) {
            putObject(json, builder, headings);
            builder.copyFallbacks(columns.applyFallbacks(headings));
        } else if (json.isString()) {
            put(columns.firstIdentifyingKey(), columns.firstIdentifyingKey(), json, builder, headings);
        } else if (json.isMissingNode()) {
            builder.rowFault(
                    tooLong ? RawRow.TOO_LONG : "The line is not valid JSON, repeats a key or is nested too deeply.");
        } else {
            builder.rowFault("The line is neither a JSON object nor a JSON string.");
        }
        return builder.build(number, Collections.unmodifiableMap(headings), false);
    }

    private void putObject(JsonNode object, TableRowBuilder builder, Map<String, String> headings) {
        for (var property : object.properties()) {
            ColumnMatcher.Match match = match(property.getKey());
            String key = match.key();
            JsonNode value = property.getValue();
            if (key.equals(PARAMS) && value.isObject()) {
                putParams(value, builder, headings);
            } else if (match.role() == ColumnMatcher.Role.IDENTIFYING
                    && value.isNumber()
                    && TableRowBuilder.isWholeWithPoint(value.asString())) {
                put(key, property.getKey(), LongNode.valueOf(value.longValue()), builder, headings);
            } else if (!(key.equals(PARAMS) && value.isNull())) {
                put(key, property.getKey(), value, builder, headings);
            }
        }
    }

    /** A parameter called {@code phone} is the shop's number: it never becomes the recipient's, even if there is none. */
    private void putParams(JsonNode params, TableRowBuilder builder, Map<String, String> headings) {
        for (var param : params.properties()) {
            ColumnMatcher.Match match = match(param.getKey());
            boolean other = match.role() == ColumnMatcher.Role.OTHER;
            String key = other ? match.key() : Column.normalize(param.getKey());
            if (other || !key.equals(match.key())) {
                put(key, param.getKey(), param.getValue(), builder, headings);
            }
        }
    }

    private static void put(
            String key, String heading, JsonNode value, TableRowBuilder builder, Map<String, String> headings) {
        if (key.isEmpty()) {
            return;
        }
        String earlierHeading = headings.putIfAbsent(key, heading);
        JsonNode earlier = builder.get(key);
        if (earlierHeading == null || earlier.isNull()) {
            builder.put(key, value);
        } else if (!value.isNull() && !value.equals(earlier)) {
            builder.fault(key, "is given twice, as \"" + earlierHeading + "\" and as \"" + heading + "\": remove one");
        }
    }

    /** Caches the match, as every line has the same few keys and normalizing a key costs more than parsing it. */
    private ColumnMatcher.Match match(String heading) {
        if (matches.size() > MAX_CACHED_KEYS) {
            matches.clear();
        }
        return heading.length() > MAX_CACHED_KEY_CHARS
                ? columns.match(heading)
                : matches.computeIfAbsent(heading, columns::match);
    }
}
