package dev.barid.provider.gateway;

import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * A part of a request. Filling gives a tree and not text, and the tree's writer escapes every leaf, so no value can
 * become structure.
 *
 * @param uses the placeholders in the template
 */
record TreeTemplate(Set<String> uses, Function<Placeholders, JsonNode> filler) {
    static TreeTemplate constant(JsonNode value) {
        return new TreeTemplate(Set.of(), values -> value);
    }

    JsonNode fill(Placeholders values) {
        return filler.apply(values);
    }

    /** Empty if the template has placeholders and none of them has a value. */
    Optional<JsonNode> fillUnlessAbsent(Placeholders values) {
        return uses.isEmpty() || uses.stream().anyMatch(values::has) ? Optional.of(fill(values)) : Optional.empty();
    }
}
