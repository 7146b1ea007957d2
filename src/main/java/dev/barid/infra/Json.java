package dev.barid.infra;

import com.fasterxml.jackson.annotation.JsonInclude;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** The JSON settings that the API, queue messages and stored values share. */
public final class Json {
    public static final int MAX_NESTING = 16;

    public static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_NESTING)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            // An amount sent as 10.50 must not be rendered as 10.5.
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .build();

    private static final JsonMapper WITHOUT_NULLS = MAPPER.rebuild()
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private Json() {}

    /** Returns a missing node for bad JSON. Allows repeated keys, lest one event spoil a provider's whole batch. */
    public static JsonNode parseLeniently(String text) {
        try {
            return JsonMapper.shared().readTree(text);
        } catch (JacksonException | NumberFormatException notJson) {
            return MissingNode.getInstance();
        }
    }

    /** One string of a JSON object, or else an empty one. It builds no tree, and reads no further than the key. */
    public static String stringIn(String object, String key) {
        try (JsonParser parser = JsonMapper.shared().createParser(object)) {
            parser.nextToken();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                if (parser.nextToken() == JsonToken.VALUE_STRING && name.equals(key)) {
                    return parser.getString();
                }
                parser.skipChildren();
            }
            return "";
        } catch (JacksonException notJson) {
            return "";
        }
    }

    /** Equal values give equal bytes, whatever the order of their keys. */
    public static byte[] bytes(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }

    /** For storage. Properties that are null are left out, and {@link #MAPPER} reads them back as null. */
    public static byte[] compactBytes(Object value) {
        return WITHOUT_NULLS.writeValueAsBytes(value);
    }

    /** See {@link #compactBytes}. */
    public static String compactText(Object value) {
        return WITHOUT_NULLS.writeValueAsString(value);
    }

    public static String text(Object value) {
        return MAPPER.writeValueAsString(value);
    }
}
