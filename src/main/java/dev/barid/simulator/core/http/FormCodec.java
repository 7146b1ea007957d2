package dev.barid.simulator.core.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code application/x-www-form-urlencoded} format of request bodies and query strings. */
public final class FormCodec {
    public static final String CONTENT_TYPE = "application/x-www-form-urlencoded";

    private FormCodec() {}

    /** Throws {@link IllegalArgumentException} on a broken percent escape. */
    public static Map<String, String> decode(@Nullable String encoded) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String pair : Objects.requireNonNullElse(encoded, "").split("&", -1)) {
            if (!pair.isEmpty()) {
                String[] parts = pair.split("=", 2);
                fields.put(
                        URLDecoder.decode(parts[0], UTF_8),
                        parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
            }
        }
        return fields;
    }

    public static String encode(Map<String, String> fields) {
        return fields.entrySet().stream()
                .map(field ->
                        URLEncoder.encode(field.getKey(), UTF_8) + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }
}
