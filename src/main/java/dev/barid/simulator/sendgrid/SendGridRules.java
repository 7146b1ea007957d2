package dev.barid.simulator.sendgrid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.SimulatedReply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What SendGrid requires of a request, and its error replies. */
final class SendGridRules {
    private static final int MAX_RECIPIENTS = 1_000;
    private static final int MAX_SUBSTITUTIONS = 150;

    /** Of one personalization's substitutions, and of its custom arguments. */
    private static final int MAX_BYTES = 10_000;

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
        return errors(status, Collections.singletonList(field), message);
    }

    private static SimulatedReply errors(int status, List<? extends @Nullable String> fields, String message) {
        ObjectNode body = AnyJson.object();
        ArrayNode errors = body.putArray("errors");
        fields.forEach(field ->
                errors.addObject().put("message", message).put("field", field).putNull("help"));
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
        List<String> fields = Stream.concat(
                        Stream.ofNullable(invalidField(request)), invalidEntries(request.json()).stream())
                .toList();
        return fields.isEmpty() ? null : errors(400, fields, "This field is missing or not valid.");
    }

    /** One bad personalization costs the whole request. Its field has its index. */
    private static List<String> invalidEntries(JsonNode json) {
        var fields = new ArrayList<String>();
        var addresses = new HashSet<String>();
        List<JsonNode> entries = json.path("personalizations").valueStream().toList();
        for (int i = 0; i < entries.size(); i++) {
            String field = invalidFieldOf(entries.get(i), addresses);
            if (field != null) {
                fields.add("personalizations." + i + "." + field);
            }
        }
        return fields;
    }

    private static @Nullable String invalidFieldOf(JsonNode entry, Set<String> earlierAddresses) {
        for (int i = 0; i < Math.max(1, entry.path("to").size()); i++) {
            String to = entry.path("to").path(i).path("email").stringValue("");
            if (!ADDRESS.matcher(to).matches()
                    || SendGridSimulator.localPartOf(to).equals("invalid-recipient")) {
                return "to." + i + ".email";
            }
            if (!earlierAddresses.add(to.toLowerCase(Locale.ROOT))) {
                return "to";
            }
        }
        if (!areBoundedStrings(entry.path("substitutions"))
                || entry.path("substitutions").size() > MAX_SUBSTITUTIONS) {
            return "substitutions";
        }
        if (!areBoundedStrings(entry.path("custom_args"))) {
            return "custom_args";
        }
        return hasReservedHeader(entry) ? "headers" : null;
    }

    private static boolean areBoundedStrings(JsonNode object) {
        return object.valueStream().allMatch(JsonNode::isString)
                && object.propertyStream()
                                .mapToInt(
                                        pair -> (pair.getKey() + pair.getValue().stringValue()).getBytes(UTF_8).length)
                                .sum()
                        <= MAX_BYTES;
    }

    private static boolean hasReservedHeader(JsonNode holder) {
        return holder.path("headers").propertyNames().stream()
                .anyMatch(name -> RESERVED_HEADERS.contains(name.toLowerCase(Locale.ROOT)));
    }

    private static @Nullable String invalidField(SendGridRequest request) {
        JsonNode json = request.json();
        List<SimulatedMail> mails = request.mails();
        if (json.path("personalizations").isEmpty() || mails.size() > MAX_RECIPIENTS) {
            return "personalizations";
        }
        if (!ADDRESS.matcher(request.text("/from/email")).matches()) {
            return "from.email";
        }
        if (mails.stream().anyMatch(mail -> mail.subject().isEmpty())) {
            return "subject";
        }
        if (!isValidContent(json.path("content"))) {
            return "content";
        }
        if (!areBoundedStrings(json.path("custom_args"))) {
            return "custom_args";
        }
        if (hasReservedHeader(json)) {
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
