package dev.barid.simulator.core.http;

import java.util.Map;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Shortcuts for JSON trees. Reading never fails on a tree's shape, as a client may send anything. */
public final class AnyJson {
    private AnyJson() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** Returns a missing node if the text is not JSON. */
    public static JsonNode parse(String text) {
        try {
            return JsonMapper.shared().readTree(text);
        } catch (JacksonException e) {
            return MissingNode.getInstance();
        }
    }

    /** For the control API, which refuses bad input: throws {@link IllegalArgumentException} with the reason. */
    public static JsonNode requireObject(String body) {
        try {
            JsonNode json = JsonMapper.shared().readTree(body);
            if (!json.isObject()) {
                throw new IllegalArgumentException("expected a JSON object");
            }
            return json;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("the body is not JSON: " + e.getOriginalMessage(), e);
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
