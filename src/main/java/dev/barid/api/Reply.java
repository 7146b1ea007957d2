package dev.barid.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.platform.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;

/** An HTTP reply, before Camel or a servlet writes it. */
public record Reply(int status, String contentType, String body, Map<String, String> headers) {
    static final Reply NO_CONTENT = new Reply(204, "application/json", "", Map.of());

    static Reply json(int status, Object value) {
        return new Reply(status, "application/json", Json.text(value), Map.of());
    }

    void writeTo(HttpServletResponse response) throws IOException {
        response.setStatus(status);
        response.setContentType(contentType);
        headers.forEach(response::setHeader);
        response.getOutputStream().write(body.getBytes(UTF_8));
    }
}
