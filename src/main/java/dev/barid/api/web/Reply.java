package dev.barid.api.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;

/** An HTTP reply, before Camel or a servlet writes it. */
public record Reply(int status, String contentType, String body, Map<String, String> headers) {
    public static final Reply NO_CONTENT = new Reply(204, "application/json", "", Map.of());

    public static Reply json(int status, Object value) {
        return new Reply(status, "application/json", Json.text(value), Map.of());
    }

    public void writeTo(HttpServletResponse response) throws IOException {
        response.setStatus(status);
        response.setContentType(contentType);
        headers.forEach(response::setHeader);
        response.getOutputStream().write(body.getBytes(UTF_8));
    }
}
