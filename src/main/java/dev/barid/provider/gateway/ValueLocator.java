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
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;

/** Finds a value in a reply or a receipt, by a path or, in plain text, by a regular expression's group. */
record ValueLocator(boolean isGiven, Function<JsonNode, JsonNode> finder) {
    private static final int MAX_VALUE_LENGTH = 200;

    static ValueLocator read(Field field, ResponseFormat format) {
        return field.orElse(
                new ValueLocator(field.isPresent(), response -> MissingNode.getInstance()),
                format == ResponseFormat.TEXT ? ValueLocator::group : ValueLocator::path);
    }

    /** Empty also for a value that is too long for an id or a code, or holds a control character. */
    Optional<String> textIn(JsonNode response) {
        JsonNode found = finder.apply(response);
        JsonNode first = found.isArray() ? found.path(0) : found;
        return Optional.of(textOf(first).strip())
                .filter(text -> !text.isEmpty() && text.length() <= MAX_VALUE_LENGTH)
                .filter(text -> text.chars().noneMatch(Character::isISOControl));
    }

    /** The text of a value or of an XML element. */
    static String textOf(JsonNode node) {
        return (node.isObject() ? node.path(XmlBody.TEXT) : node).asString("");
    }

    List<JsonNode> allIn(JsonNode response) {
        return itemsOf(finder.apply(response));
    }

    static List<JsonNode> itemsOf(JsonNode node) {
        return node.isArray() ? node.valueStream().toList() : node.isMissingNode() ? List.of() : List.of(node);
    }

    private static ValueLocator path(String text) {
        BadValue.check(text.startsWith("/"), "must be a path that starts with a slash, such as /messages/0/id");
        JsonPointer path = JsonPointer.compile(text);
        return new ValueLocator(true, response -> {
            JsonNode node = response;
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
        BadValue.check(
                pattern.matcher("").groupCount() == 1,
                "must be a regular expression with one group, such as 'ID:(\\w+)'");
        return new ValueLocator(true, response -> {
            ArrayNode groups = JsonNodeFactory.instance.arrayNode();
            pattern.matcher(response.asString(""))
                    .results()
                    .forEach(found -> groups.add(requireNonNullElse(found.group(1), "")));
            return groups;
        });
    }
}
