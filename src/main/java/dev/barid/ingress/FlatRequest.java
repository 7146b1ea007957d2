package dev.barid.ingress;

import dev.barid.infra.Json;
import dev.barid.infra.input.Problem;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds a request's JSON from a flat map, such as a JMS map message. Unknown keys are passed on as they are. */
public final class FlatRequest {
    private static final String RECIPIENTS = "recipients";
    private static final String PARAMS = "template_params";
    private static final Set<String> LISTS = Set.of(RECIPIENTS, "except");
    private static final Set<String> RECIPIENT_KEYS = Set.of("user_id", "phone", "email", "locale", "time_zone");

    private FlatRequest() {}

    public static JsonNode toJson(Map<String, Object> entries) {
        ObjectNode request = Json.MAPPER.createObjectNode();
        ObjectNode recipient = Json.MAPPER.createObjectNode();
        ObjectNode params = Json.MAPPER.createObjectNode();
        new TreeMap<>(entries).forEach((key, entry) -> {
            if (entry == null) {
                return;
            }
            JsonNode value = scalar(key, entry);
            if (RECIPIENT_KEYS.contains(key)) {
                recipient.set(key, value);
            } else if (key.startsWith(PARAMS + ".")) {
                params.set(key.substring(PARAMS.length() + 1), value);
            } else if (key.equals(PARAMS)) {
                // This key sorts before each template_params.<name>, so those override it.
                params.setAll(params(value.asString()));
            } else {
                request.set(key, LISTS.contains(key) ? list(key, value.asString()) : value);
            }
        });
        if (!recipient.isEmpty()) {
            if (request.has(RECIPIENTS)) {
                throw invalid(RECIPIENTS, "cannot be given beside " + String.join(", ", recipient.propertyNames()));
            }
            request.putArray(RECIPIENTS).add(recipient);
        }
        return params.isEmpty() ? request : request.set(PARAMS, params);
    }

    /** Builds a request for one shipment, from a notification's keys but with {@code params} for the parameters. */
    public static JsonNode toShipment(Map<String, Object> entries) {
        var renamed = new HashMap<String, Object>();
        entries.forEach((key, entry) -> renamed.put(key.replaceFirst("^params(?=\\.|$)", PARAMS), entry));
        ObjectNode shipment = (ObjectNode) toJson(renamed);
        ObjectNode request = Json.MAPPER.createObjectNode();
        Optional.ofNullable(shipment.remove("class")).ifPresent(name -> request.set("class", name));
        Optional.ofNullable(shipment.remove(PARAMS)).ifPresent(params -> shipment.set("params", params));
        if (!entries.containsKey(RECIPIENTS) && shipment.has(RECIPIENTS)) {
            shipment.set("recipient", shipment.remove(RECIPIENTS).get(0));
        }
        request.putArray("shipments").add(shipment);
        return request;
    }

    private static JsonNode scalar(String key, Object value) {
        if (value instanceof byte[]) {
            throw invalid(key, "must be text, a number or a truth value");
        }
        return Json.MAPPER.valueToTree(value instanceof Boolean || value instanceof Number ? value : value.toString());
    }

    private static JsonNode list(String key, String text) {
        return text.stripLeading().startsWith("[")
                ? embeddedJson(key, text)
                : Json.MAPPER.valueToTree(
                        Stream.of(text.split(",", -1)).map(String::strip).toList());
    }

    private static ObjectNode params(String text) {
        if (embeddedJson(PARAMS, text) instanceof ObjectNode params) {
            return params;
        }
        throw invalid(PARAMS, "must be a JSON object, or be given as " + PARAMS + ".<name>");
    }

    private static JsonNode embeddedJson(String key, String text) {
        try {
            return Json.MAPPER.readTree(text);
        } catch (JacksonException | NumberFormatException quotesTheText) {
            throw invalid(key, "is not valid JSON");
        }
    }

    private static Problem invalid(String key, String reason) {
        return Problem.invalid(StringUtils.truncate(key, 64), reason);
    }
}
