package dev.barid.infra.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.databind.JsonNode;

/** Parses a request's body, under the same limits whether it came by HTTP, JMS or a route. */
public final class JsonBody {
    public static final int MAX_BYTES = 4 << 20;

    private JsonBody() {}

    public static Problem tooLarge() {
        return Problem.tooLarge("A body may have up to " + (MAX_BYTES >> 20) + " MiB.");
    }

    /** Encodes a body that came as text. {@code getBytes} alone would turn a broken character into a question mark. */
    public static byte[] bytesOf(String text) {
        if (!UTF_8.newEncoder().canEncode(text)) {
            throw Problem.unreadable("The text holds half of a surrogate pair.");
        }
        return text.getBytes(UTF_8);
    }

    /** The parser's own messages quote the input, so they are not passed on. */
    public static JsonNode parseObject(byte[] body) {
        try {
            JsonNode json = Json.MAPPER.readTree(body);
            if (!json.isObject()) {
                throw Problem.unreadable("The body must be a JSON object.");
            }
            return json;
        } catch (StreamConstraintsException e) {
            throw Problem.unreadable(
                    "The JSON is nested more than " + Json.MAX_NESTING + " deep, or has an overlong name or number.");
        } catch (JacksonException | NumberFormatException e) {
            TokenStreamLocation at = e instanceof JacksonException jackson ? jackson.getLocation() : null;
            String where = at == null ? "" : ": see line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw Problem.unreadable("The body is not valid UTF-8 JSON with each key given once" + where + ".");
        }
    }
}
