package dev.barid.simulator.vonage;

import dev.barid.simulator.core.http.HttpUrl;
import dev.barid.simulator.core.http.SimulatedReply;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What Vonage asks of a request to send an SMS. */
final class VonageRules {
    private record Rule(String field, String reason, Predicate<JsonNode> holds) {}

    private static final Pattern SENDER = Pattern.compile("\\d{3,15}|(?=.*[A-Za-z])[A-Za-z0-9 &._-]{1,11}");

    private static final List<Rule> RULES = List.of(
            new Rule("message_type", "must be text", oneOf("text")),
            new Rule("channel", "must be sms", oneOf("sms")),
            new Rule("from", "is required", string(from -> !from.isEmpty())),
            new Rule(
                    "to",
                    "must be 7 to 15 digits, with no plus",
                    string(VonageForcedNumbers.E164_DIGITS.asMatchPredicate())),
            new Rule("text", "must be 1 to 1000 characters", characters(1, 1000)),
            new Rule("client_ref", "must be at most 100 characters", optional(characters(0, 100))),
            new Rule("ttl", "must be 20 to 604800 seconds", optional(wholeNumber(20, 604_800))),
            new Rule("webhook_url", "must be an HTTP URL", optional(string(url -> HttpUrl.parse(url) != null))),
            new Rule("webhook_version", "must be v0.1 or v1", optional(oneOf("v0.1", "v1"))),
            new Rule("sms.encoding_type", "must be auto, text or unicode", optional(oneOf("auto", "text", "unicode"))));

    private VonageRules() {}

    /** Null for a valid request. */
    static @Nullable SimulatedReply refusalOf(VonageRequest request) {
        if (!request.json().isObject()) {
            return VonageErrorReplies.notJson();
        }
        Map<String, String> broken = new LinkedHashMap<>();
        for (Rule rule : RULES) {
            if (!rule.holds().test(request.json().at("/" + rule.field().replace('.', '/')))) {
                broken.put(rule.field(), rule.reason());
            }
        }
        if (!broken.isEmpty()) {
            return VonageErrorReplies.invalidParameters(broken);
        }
        return SENDER.matcher(request.string("from")).matches() ? null : VonageErrorReplies.badSender();
    }

    private static Predicate<JsonNode> optional(Predicate<JsonNode> rule) {
        return rule.or(JsonNode::isMissingNode);
    }

    private static Predicate<JsonNode> string(Predicate<String> rule) {
        return value -> value.stringValueOpt().filter(rule).isPresent();
    }

    private static Predicate<JsonNode> oneOf(String... values) {
        return string(List.of(values)::contains);
    }

    private static Predicate<JsonNode> characters(int least, int most) {
        return string(text -> text.length() >= least && text.codePointCount(0, text.length()) <= most);
    }

    private static Predicate<JsonNode> wholeNumber(int least, int most) {
        return value -> value.isInt() && value.asInt() >= least && value.asInt() <= most;
    }
}
