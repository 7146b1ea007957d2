package dev.barid.provider.gateway;

import static java.util.Objects.requireNonNullElse;

import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;

/** Where something is in a reply or a receipt: a path, or in plain text a regular expression's group. */
record ValueLocator(boolean isGiven, Function<JsonNode, JsonNode> finder) {
    private static final int LONGEST_VALUE = 200;

    static ValueLocator read(Field field, ResponseFormat format) {
        return field.orElse(
                new ValueLocator(field.isPresent(), answer -> MissingNode.getInstance()),
                format == ResponseFormat.TEXT ? ValueLocator::group : ValueLocator::path);
    }

    /** Empty also for what is too long or too odd to be an id or a code. */
    Optional<String> textIn(JsonNode answer) {
        JsonNode found = finder.apply(answer);
        JsonNode first = found.isArray() ? found.path(0) : found;
        return Optional.of((first.isObject() ? first.path(XmlBody.TEXT) : first)
                        .asString("")
                        .strip())
                .filter(text -> !text.isEmpty() && text.length() <= LONGEST_VALUE)
                .filter(text -> text.chars().noneMatch(Character::isISOControl));
    }

    List<JsonNode> allIn(JsonNode answer) {
        return itemsOf(finder.apply(answer));
    }

    static List<JsonNode> itemsOf(JsonNode node) {
        return node.isArray() ? node.valueStream().toList() : node.isMissingNode() ? List.of() : List.of(node);
    }

    private static ValueLocator path(String text) {
        if (!text.startsWith("/")) {
            throw new BadValue("must be a path that starts with a slash, such as /messages/0/id");
        }
        JsonPointer path = JsonPointer.compile(text);
        return new ValueLocator(true, answer -> {
            JsonNode node = answer;
            for (JsonPointer step = path; !step.matches(); step = step.tail()) {
                node = node.isArray() && step.mayMatchElement()
                        ? node.path(step.getMatchingIndex())
                        : (node.isArray() ? node.path(0) : node).path(step.getMatchingProperty());
            }
            return node;
        });
    }

    private static ValueLocator group(String text) {
        Pattern pattern;
        try {
            pattern = Pattern.compile(text);
        } catch (PatternSyntaxException e) {
            throw new BadValue("is not a regular expression: " + e.getDescription());
        }
        if (pattern.matcher("").groupCount() != 1) {
            throw new BadValue("must be a regular expression with one group, such as 'ID:(\\w+)'");
        }
        return new ValueLocator(
                true,
                answer -> JsonNodeFactory.instance
                        .arrayNode()
                        .addAll(pattern.matcher(answer.asString(""))
                                .results()
                                .map(found ->
                                        JsonNodeFactory.instance.stringNode(requireNonNullElse(found.group(1), "")))
                                .toList()));
    }
}
