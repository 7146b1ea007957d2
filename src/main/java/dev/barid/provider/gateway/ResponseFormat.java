package dev.barid.provider.gateway;

import dev.barid.infra.Json;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.support.UrlEncodedForm;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The formats of a gateway's replies and receipts. Each is parsed into a tree for a {@link ValueLocator}. */
enum ResponseFormat {
    JSON,
    XML,
    FORM,
    TEXT;

    static ResponseFormat read(Field field) {
        return field.orElse(JSON, Parsers.oneOf(ResponseFormat.class));
    }

    /** Returns a missing node if the body is not in this format. */
    JsonNode parse(String body) {
        String text = (body.startsWith("\uFEFF") ? body.substring(1) : body).strip();
        return switch (this) {
            case JSON -> Json.parseLeniently(text);
            case XML -> XmlTree.parse(text);
            case FORM -> form(text);
            case TEXT -> JsonNodeFactory.instance.stringNode(text);
        };
    }

    private static JsonNode form(String text) {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        UrlEncodedForm.parse(text).fields().forEach(field -> fields.put(field.getName(), field.getValue()));
        return fields;
    }
}
