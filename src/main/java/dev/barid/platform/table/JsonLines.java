package dev.barid.platform.table;

import dev.barid.platform.Json;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;

/** Reads one JSON object or string a line. */
final class JsonLines {
    private static final String PARAMS = "params";
    private static final int REMEMBERED_KEYS = 1_000;
    private static final int REMEMBERED_KEY_CHARS = 200;

    private final Columns columns;
    private final Map<String, Columns.Meaning> meanings = new HashMap<>();

    JsonLines(Columns columns) {
        this.columns = columns;
    }

    void read(TextLines lines, Consumer<Line> each) throws IOException {
        int number = 0;
        var fences = new CodeFences();
        for (String text = lines.next(); text != null; text = lines.next()) {
            lines.requireDecoded(text, ++number);
            if (!fences.skips(text) && !Cell.strip(text).isEmpty()) {
                each.accept(toLine(number, text));
            }
        }
    }

    /** Missing if the line is not valid JSON. The parser's message is dropped, as it quotes the line. */
    static JsonNode parse(String text) {
        try {
            return Json.MAPPER.readTree(Cell.strip(text));
        } catch (JacksonException | NumberFormatException invalid) {
            return Json.MAPPER.missingNode();
        }
    }

    private Line toLine(int number, String text) {
        var line = new LineBuilder();
        var headings = new HashMap<String, String>();
        boolean tooLong = text.length() > Limits.ROW_CHARS;
        JsonNode json = tooLong ? Json.MAPPER.missingNode() : parse(text);
        if (json.isObject()) {
            putObject(json, line, headings);
            line.copy(columns.applyFallbacks(headings));
        } else if (json.isString()) {
            put(columns.firstIdentifyingKey(), columns.firstIdentifyingKey(), json, line, headings);
        } else if (json.isMissingNode()) {
            line.faultOfRow(
                    tooLong ? Row.TOO_LONG : "The line is not valid JSON, repeats a key or is nested too deeply.");
        } else {
            line.faultOfRow("The line is neither a JSON object nor a JSON string.");
        }
        return line.build(number, Collections.unmodifiableMap(headings), false);
    }

    private void putObject(JsonNode object, LineBuilder line, Map<String, String> headings) {
        for (var property : object.properties()) {
            Columns.Meaning meaning = meaningOf(property.getKey());
            String key = meaning.key();
            JsonNode value = property.getValue();
            if (key.equals(PARAMS) && value.isObject()) {
                lift(value, line, headings);
            } else if (meaning.role() == Columns.Role.IDENTIFYING
                    && value.isNumber()
                    && LineBuilder.isWholeWithPoint(value.asString())) {
                put(key, property.getKey(), LongNode.valueOf(value.longValue()), line, headings);
            } else if (!(key.equals(PARAMS) && value.isNull())) {
                put(key, property.getKey(), value, line, headings);
            }
        }
    }

    /** A parameter called {@code phone} is the shop's number: it never becomes the recipient's, even if there is none. */
    private void lift(JsonNode params, LineBuilder line, Map<String, String> headings) {
        for (var param : params.properties()) {
            Columns.Meaning meaning = meaningOf(param.getKey());
            boolean other = meaning.role() == Columns.Role.OTHER;
            String key = other ? meaning.key() : Column.plain(param.getKey());
            if (other || !key.equals(meaning.key())) {
                put(key, param.getKey(), param.getValue(), line, headings);
            }
        }
    }

    private static void put(
            String key, String heading, JsonNode value, LineBuilder line, Map<String, String> headings) {
        if (key.isEmpty()) {
            return;
        }
        String earlierHeading = headings.putIfAbsent(key, heading);
        JsonNode earlier = line.get(key);
        if (earlierHeading == null || earlier.isNull()) {
            line.put(key, value);
        } else if (!value.isNull() && !value.equals(earlier)) {
            line.fault(key, "is given twice, as \"" + earlierHeading + "\" and as \"" + heading + "\": remove one");
        }
    }

    /** Every line has the same few keys, and making one plain costs more than parsing it. */
    private Columns.Meaning meaningOf(String heading) {
        if (meanings.size() > REMEMBERED_KEYS) {
            meanings.clear();
        }
        return heading.length() > REMEMBERED_KEY_CHARS
                ? columns.meaningOf(heading)
                : meanings.computeIfAbsent(heading, columns::meaningOf);
    }
}
