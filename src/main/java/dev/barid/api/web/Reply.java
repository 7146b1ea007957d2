package dev.barid.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A whole HTTP reply. It is written as it is, whatever the request's {@code Accept} header asks for. */
public record Reply(int status, String contentType, String body, Map<String, String> headers) {
    public static final Reply NO_CONTENT = new Reply(204, "application/json", "", Map.of());

    public static Reply ok(Object value) {
        return json(200, value);
    }

    public static Reply json(int status, Object value) {
        return new Reply(status, "application/json", Json.text(value), Map.of());
    }

    public Reply withHeader(String name, String value) {
        var all = new HashMap<>(headers);
        all.put(name, value);
        return new Reply(status, contentType, body, all);
    }

    public void writeTo(HttpServletResponse response) throws IOException {
        response.setStatus(status);
        response.setContentType(contentType);
        headers.forEach(response::setHeader);
        byte[] bytes = body.getBytes(UTF_8);
        // Tomcat counts a short body itself. Giving its length would commit the reply before BodyFilter adds a header.
        if (bytes.length > response.getBufferSize()) {
            response.setContentLength(bytes.length);
        }
        response.getOutputStream().write(bytes);
    }
}
