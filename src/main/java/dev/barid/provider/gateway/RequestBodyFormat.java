package dev.barid.provider.gateway;

import dev.barid.infra.Json;
import dev.barid.infra.input.Field;
import dev.barid.provider.support.UrlEncodedForm;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The formats of a request's body. Each is a key of {@code request}. */
enum RequestBodyFormat {
    JSON,
    FORM,
    XML;

    String contentType() {
        return switch (this) {
            case JSON -> "application/json";
            case FORM -> UrlEncodedForm.CONTENT_TYPE;
            case XML -> "application/xml; charset=UTF-8";
        };
    }

    TreeTemplate read(Field body, TreeTemplateReader templates) {
        return switch (this) {
            case JSON -> {
                body.rejectIf(
                        !body.node().isContainer(),
                        "must be written as YAML keys and values or a list, not as JSON in a text");
                yield templates.tree(body);
            }
            case FORM -> templates.flat(body, name -> name, text -> text);
            case XML -> {
                XmlBody.check(body);
                yield templates.withDataAsText().tree(body);
            }
        };
    }

    String write(JsonNode filled) {
        return switch (this) {
            case JSON -> Json.text(filled);
            case FORM -> UrlEncodedForm.encode(textsOf(filled));
            case XML -> XmlBody.write(filled);
        };
    }

    static Map<String, String> textsOf(JsonNode flat) {
        var texts = new LinkedHashMap<String, String>();
        flat.forEachEntry((name, value) -> texts.put(name, value.asString()));
        return texts;
    }
}
