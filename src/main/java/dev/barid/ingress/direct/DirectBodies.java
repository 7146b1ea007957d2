package dev.barid.ingress.direct;

import dev.barid.infra.Json;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.FlatRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.camel.Message;
import org.apache.camel.WrappedFile;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Reads a route's message as the JSON that an HTTP caller would have sent. */
final class DirectBodies {
    private DirectBodies() {}

    static byte[] bytesOf(Message message) throws IOException {
        Object body = message.getBody();
        if (body instanceof String text) {
            return JsonBody.bytesOf(text);
        }
        if (body instanceof byte[] bytes) {
            return bytes;
        }
        if (body instanceof Map<?, ?> map) {
            return JsonBody.bytesOf(textOf(map));
        }
        if (body instanceof InputStream || body instanceof WrappedFile) {
            try (InputStream stream = message.getBody(InputStream.class)) {
                byte[] bytes = stream == null ? new byte[0] : stream.readNBytes(JsonBody.MAX_BYTES + 1);
                if (body instanceof InputStream) {
                    // The stream is used up, and a redelivery must find the body again.
                    message.setBody(bytes);
                }
                return bytes;
            }
        }
        throw Problem.unreadable("The body must be JSON as text, bytes or a file, or a map.");
    }

    private static String textOf(Map<?, ?> map) {
        var entries = new HashMap<String, Object>();
        map.forEach((key, value) -> entries.put(String.valueOf(key), value));
        if (!isPlain(entries, Json.MAX_NESTING)) {
            throw Problem.unreadable("A map may hold only text, numbers, truth values, lists and maps, nested up to "
                    + Json.MAX_NESTING + " deep. An xpath needs resultType: String.");
        }
        boolean nested =
                entries.values().stream().anyMatch(value -> value instanceof Map || value instanceof Collection);
        try {
            return Json.text(nested ? entries : FlatRequest.toJson(entries));
        } catch (JacksonException quotesTheMap) {
            throw Problem.unreadable("The map cannot be written as JSON.");
        }
    }

    /** Any other type of value would reach a recipient as its {@code toString}. */
    private static boolean isPlain(@Nullable Object value, int depthLeft) {
        if ((value instanceof Map<?, ?> map ? map.values() : value) instanceof Collection<?> children) {
            return depthLeft > 0 && children.stream().allMatch(child -> isPlain(child, depthLeft - 1));
        }
        return value == null || value instanceof String || value instanceof Number || value instanceof Boolean;
    }
}
