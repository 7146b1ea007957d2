package dev.barid.simulator.fcm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.simulator.core.http.SimulatedReply;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** What FCM requires of a message. */
final class FcmRules {
    private static final int MAX_PAYLOAD_BYTES = 4_096;
    private static final long MAX_TTL_SECONDS = 2_419_200;
    private static final List<String> TARGETS = List.of("token", "fid", "topic", "condition");
    private static final Set<String> OTHER_FIELDS =
            Set.of("name", "notification", "data", "android", "apns", "webpush", "fcm_options", "fcmOptions");
    private static final Pattern RESERVED_KEY = Pattern.compile("from|message_type|(google|gcm).*");
    private static final Pattern TTL = Pattern.compile("(\\d{1,9})(\\.\\d{1,9})?s");

    private FcmRules() {}

    static String targetOf(JsonNode message) {
        return TARGETS.stream()
                .filter(message::has)
                .map(name -> message.path(name).stringValue(""))
                .findFirst()
                .orElse("");
    }

    static Optional<SimulatedReply> refusalOf(JsonNode message) {
        Optional<String> badField = badFieldIn(message);
        if (badField.isPresent()) {
            return badField.map(FcmErrorReplies::badField);
        }
        boolean tooBig = sizeOf(message.path("data")) + sizeOf(message.path("notification")) > MAX_PAYLOAD_BYTES;
        return tooBig ? FcmErrorReplies.find("too-big") : Optional.empty();
    }

    private static Optional<String> badFieldIn(JsonNode message) {
        JsonNode data = message.path("data");
        JsonNode ttl = message.at("/android/ttl");
        JsonNode priority = message.at("/android/priority");
        boolean known = message.propertyNames().stream()
                .allMatch(name -> TARGETS.contains(name) || OTHER_FIELDS.contains(name));
        boolean oneTarget = TARGETS.stream().filter(message::has).count() == 1
                && !targetOf(message).isEmpty();
        boolean reservedKey = data.propertyNames().stream().anyMatch(RESERVED_KEY.asMatchPredicate());
        boolean badPriority =
                !priority.isMissingNode() && !priority.stringValue("").matches("high|normal|HIGH|NORMAL");
        return fieldIf(!known || !oneTarget, "message")
                .or(() -> fieldIf(!holdsOnlyStrings(data), "message.data[0].value"))
                .or(() -> fieldIf(reservedKey, "message.data"))
                .or(() -> fieldIf(!ttl.isMissingNode() && !isTtl(ttl.stringValue("")), "message.android.ttl"))
                .or(() -> fieldIf(badPriority, "message.android.priority"))
                .or(() -> fieldIf(!holdsOnlyStrings(message.at("/apns/headers")), "message.apns.headers[0].value"))
                .or(() ->
                        fieldIf(!holdsOnlyStrings(message.at("/webpush/headers")), "message.webpush.headers[0].value"));
    }

    private static boolean holdsOnlyStrings(JsonNode map) {
        return map.isMissingNode() || (map.isObject() && map.valueStream().allMatch(JsonNode::isString));
    }

    private static boolean isTtl(String text) {
        Matcher ttl = TTL.matcher(text);
        return ttl.matches() && Long.parseLong(ttl.group(1)) <= MAX_TTL_SECONDS;
    }

    private static int sizeOf(JsonNode map) {
        return map.propertyStream()
                .mapToInt(entry -> (entry.getKey() + entry.getValue().stringValue("")).getBytes(UTF_8).length)
                .sum();
    }

    private static Optional<String> fieldIf(boolean broken, String field) {
        return broken ? Optional.of(field) : Optional.empty();
    }
}
