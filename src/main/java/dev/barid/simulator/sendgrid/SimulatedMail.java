package dev.barid.simulator.sendgrid;

import dev.barid.simulator.core.message.MessageCall;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The mail that SendGrid assembles for one recipient, from a request and one of its personalizations. */
record SimulatedMail(JsonNode request, JsonNode personalization, String to) {
    boolean enables(String mailSetting) {
        return request.path("mail_settings").path(mailSetting).path("enable").asBoolean(false);
    }

    String subject() {
        return substituted(personalization
                .path("subject")
                .stringValue(request.path("subject").stringValue("")));
    }

    MessageCall asCall(Instant at, int status, @Nullable String id) {
        var fields = new TreeMap<String, String>();
        request.forEachEntry((key, value) -> {
            if (!key.equals("personalizations")) {
                flatten(key, value, fields);
            }
        });
        flatten("personalizations.0", personalization, fields);
        flatten("headers", personalization.path("headers"), fields);
        String from = request.at("/from/email").stringValue("");
        String text = Objects.toString(body("text/plain"), "");
        return new MessageCall(at, from, to, subject(), text, body("text/html"), fields, status, id != null, id);
    }

    private @Nullable String body(String type) {
        return request.path("content")
                .valueStream()
                .filter(content -> content.path("type").asString("").equals(type))
                .map(content -> substituted(content.path("value").asString("")))
                .findFirst()
                .orElse(null);
    }

    /** Tags are replaced one after another, so a tag within a value is replaced too, as SendGrid may do. */
    private String substituted(String text) {
        String result = text;
        for (Map.Entry<String, JsonNode> tag :
                personalization.path("substitutions").properties()) {
            result = result.replace(tag.getKey(), tag.getValue().stringValue(""));
        }
        return result;
    }

    private static void flatten(String path, JsonNode node, Map<String, String> fields) {
        String prefix = path + ".";
        if (node.isObject()) {
            node.forEachEntry((key, value) -> flatten(prefix + key, value, fields));
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                flatten(prefix + i, node.get(i), fields);
            }
        } else if (path.matches("attachments\\.\\d+\\.content")) {
            // Only a hash is kept, or the call log would hold every attachment.
            byte[] file = SendGridRequest.decode(node.asString(""));
            fields.put(path.replace(".content", ".sha256"), file == null ? "" : DigestUtils.sha256Hex(file));
        } else if (!node.isMissingNode()) {
            fields.put(path, node.asString(""));
        }
    }
}
