package dev.barid.simulator.sendgrid;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What SendGrid requires of a request, and its error replies. */
final class SendGridRules {
    static final String RECIPIENT = "personalizations.0.to.0.email";

    private static final Pattern ADDRESS = Pattern.compile("[^\\s@<>]+@[^\\s@<>]+\\.[^\\s@<>]+");
    private static final Pattern BREAKS_A_HEADER = Pattern.compile("[;\r\n]");
    private static final Set<String> RESERVED_HEADERS = Set.of(
            "to",
            "from",
            "subject",
            "reply-to",
            "cc",
            "bcc",
            "content-type",
            "content-transfer-encoding",
            "received",
            "dkim-signature",
            "x-sg-id",
            "x-sg-eid");

    private SendGridRules() {}

    static SimulatedReply error(int status, @Nullable String field, String message) {
        ObjectNode body = AnyJson.object();
        body.putArray("errors")
                .addObject()
                .put("message", message)
                .put("field", field)
                .putNull("help");
        return SimulatedReply.json(status, body);
    }

    /** Null for a valid request. */
    static @Nullable SimulatedReply refusalOf(SendGridRequest request) {
        if (request.tooLarge()) {
            return error(413, null, "The request is too large.");
        }
        if (!request.declaredJson()) {
            return error(415, null, "The content type must be application/json.");
        }
        if (!request.json().isObject()) {
            return error(400, null, "The body is not a JSON object.");
        }
        String field = invalidField(request);
        return field == null ? null : error(400, field, "This field is missing or not valid.");
    }

    private static @Nullable String invalidField(SendGridRequest request) {
        JsonNode json = request.json();
        if (json.path("personalizations").isEmpty()) {
            return "personalizations";
        }
        if (!ADDRESS.matcher(request.to()).matches()) {
            return RECIPIENT;
        }
        if (!ADDRESS.matcher(request.text("/from/email")).matches()) {
            return "from.email";
        }
        if ((request.text("/subject") + request.text("/personalizations/0/subject")).isEmpty()) {
            return "subject";
        }
        if (!isValidContent(json.path("content"))) {
            return "content";
        }
        if (!Stream.of(json.path("custom_args"), json.at("/personalizations/0/custom_args"))
                .flatMap(JsonNode::valueStream)
                .allMatch(JsonNode::isString)) {
            return "custom_args";
        }
        if (json.path("headers").propertyNames().stream()
                .anyMatch(name -> RESERVED_HEADERS.contains(name.toLowerCase(Locale.ROOT)))) {
            return "headers";
        }
        return json.path("attachments").valueStream().allMatch(SendGridRules::isValidAttachment) ? null : "attachments";
    }

    private static boolean isValidContent(JsonNode content) {
        List<String> types = content.valueStream()
                .map(body -> body.path("type").asString(""))
                .toList();
        return !types.isEmpty()
                && types.indexOf("text/plain") <= 0
                && content.valueStream()
                        .noneMatch(body -> body.path("value").asString("").isEmpty());
    }

    private static boolean isValidAttachment(JsonNode file) {
        String name = file.path("filename").asString("");
        byte[] content = SendGridRequest.decode(file.path("content").asString(""));
        return !name.isEmpty()
                && content != null
                && content.length > 0
                && !BREAKS_A_HEADER
                        .matcher(name + file.path("type").asString(""))
                        .find();
    }
}
