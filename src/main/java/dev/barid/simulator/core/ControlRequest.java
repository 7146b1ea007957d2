package dev.barid.simulator.core;

import dev.barid.simulator.core.http.HttpUrl;
import java.net.URI;
import org.apache.commons.lang3.Validate;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A request to the control API of one provider.
 *
 * @param action the method and the path after the provider's name, as in {@code GET calls}
 * @param rawQuery empty when the URL has none
 */
public record ControlRequest(String action, String rawQuery, String body) {
    /** Throws {@link IllegalArgumentException} with the reason, unless the body is a JSON object. */
    public JsonNode json() {
        try {
            JsonNode json = JsonMapper.shared().readTree(body);
            Validate.isTrue(json.isObject(), "expected a JSON object");
            return json;
        } catch (JacksonException e) {
            throw new IllegalArgumentException("the body is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** Reads {@code PUT webhook}. */
    public URI webhookUrl() {
        URI url = HttpUrl.parse(json().path("url").stringValue(""));
        if (url == null || !action.equals("PUT webhook")) {
            throw new IllegalArgumentException("expected a PUT with the webhook's url");
        }
        return url;
    }
}
