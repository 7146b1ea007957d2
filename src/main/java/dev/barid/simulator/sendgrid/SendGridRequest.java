package dev.barid.simulator.sendgrid;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.SimulatedMessageRequest;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * A request to {@code /v3/mail/send}. Only its first recipient is simulated.
 *
 * @param json missing when the body is not JSON
 */
record SendGridRequest(JsonNode json, boolean declaredJson, boolean tooLarge) implements SimulatedMessageRequest {
    static final int MAX_BYTES = 30_000_000;

    static SendGridRequest read(@Nullable String contentType, byte[] body) {
        boolean declaredJson = contentType != null && contentType.startsWith("application/json");
        try {
            return new SendGridRequest(JsonMapper.shared().readTree(body), declaredJson, body.length > MAX_BYTES);
        } catch (JacksonException e) {
            return new SendGridRequest(MissingNode.getInstance(), declaredJson, body.length > MAX_BYTES);
        }
    }

    @Override
    public String to() {
        return text("/personalizations/0/to/0/email");
    }

    String text(String pointer) {
        return json.at(pointer).stringValue("");
    }

    boolean enables(String mailSetting) {
        return json.path("mail_settings").path(mailSetting).path("enable").asBoolean(false);
    }

    @Override
    public MessageCall asCall(Instant at, int status, @Nullable String id) {
        var fields = new TreeMap<String, String>();
        flatten("", json, fields);
        String text = Objects.toString(body("text/plain"), "");
        String html = body("text/html");
        return new MessageCall(
                at, text("/from/email"), to(), text("/subject"), text, html, fields, status, id != null, id);
    }

    static byte @Nullable [] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private @Nullable String body(String type) {
        return json.path("content")
                .valueStream()
                .filter(content -> content.path("type").asString("").equals(type))
                .map(content -> content.path("value").asString(""))
                .findFirst()
                .orElse(null);
    }

    private static void flatten(String path, JsonNode node, Map<String, String> fields) {
        String prefix = path.isEmpty() ? "" : path + ".";
        if (node.isObject()) {
            node.forEachEntry((key, value) -> flatten(prefix + key, value, fields));
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                flatten(prefix + i, node.get(i), fields);
            }
        } else if (path.matches("attachments\\.\\d+\\.content")) {
            // Only a hash is kept, or the call log would hold every attachment.
            byte[] file = decode(node.asString(""));
            fields.put(path.replace(".content", ".sha256"), file == null ? "" : DigestUtils.sha256Hex(file));
        } else if (!node.isMissingNode()) {
            fields.put(path, node.asString(""));
        }
    }
}
