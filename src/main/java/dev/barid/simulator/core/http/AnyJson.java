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
