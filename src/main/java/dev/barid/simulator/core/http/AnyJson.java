package dev.barid.simulator.core.http;

import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Reading JSON of any shape without failing. */
public final class AnyJson {
    private AnyJson() {}

    /** Missing when the text is not JSON. */
    public static JsonNode parse(String text) {
        try {
            return JsonMapper.shared().readTree(text);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    /** Empty for anything but a string. */
    public static String text(JsonNode node) {
        return node.stringValueOpt().orElse("");
    }

    /** Every value by its path, such as {@code android.ttl}. */
    public static Map<String, String> flatten(JsonNode json) {
        var fields = new TreeMap<String, String>();
        flatten("", json, fields);
        return fields;
    }

    private static void flatten(String prefix, JsonNode json, Map<String, String> fields) {
        for (Map.Entry<String, JsonNode> property : json.properties()) {
            JsonNode value = property.getValue();
            if (value.isObject()) {
                flatten(prefix + property.getKey() + ".", value, fields);
            } else {
                fields.put(prefix + property.getKey(), value.stringValueOpt().orElseGet(value::toString));
            }
        }
    }
}
