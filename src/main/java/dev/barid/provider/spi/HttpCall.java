package dev.barid.provider.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Secret;
import java.util.Base64;
import java.util.Map;

/** @param target the path and query, already encoded, which follow the transport's base URL */
public record HttpCall(String method, String target, Map<String, String> headers, String body) {
    public static HttpCall get(String target, String authorization) {
        return new HttpCall("GET", target, Map.of("Authorization", authorization), "");
    }

    public static HttpCall post(String target, String authorization, String contentType, String body) {
        return new HttpCall("POST", target, Map.of("Authorization", authorization, "Content-Type", contentType), body);
    }

    public static String basic(String user, Secret password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password.value()).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "HttpCall[" + method + "]";
    }
}
