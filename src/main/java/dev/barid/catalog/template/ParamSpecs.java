package dev.barid.catalog.template;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.Json;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.tabular.model.Column;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

public record ParamSpecs(
        @JsonProperty("type") String type,
        @JsonProperty("by_name") Map<String, ParamSpec> byName) {
    /** Validates the given parameters. Use {@link #missingFrom} to find those that are absent. */
    public Params read(Field given) {
        return read(given, ParamSpec::read);
    }

    private Params read(Field given, BiFunction<ParamSpec, Field, Object> reader) {
        var values = new HashMap<String, Object>();
        for (Field value : given.entries()) {
            ParamSpec spec = byName.get(value.name());
            if (spec == null) {
                value.reject("is not a parameter of " + type + "; it has: " + String.join(", ", byName.keySet()));
            } else if (value.isPresent()) {
                values.put(value.name(), reader.apply(spec, value));
            }
        }
        return new Params(values);
    }

    /** Reads each parameter from the column of the same name, and ignores the other columns. */
    public Params readColumns(Params columns, Consumer<Fault> faults) {
        if (columns.values().isEmpty()) {
            return Params.NONE;
        }
        var picked = new TreeMap<String, JsonNode>();
        for (String name : byName.keySet()) {
            Object value = columns.values().get(name);
            value = value == null ? columns.values().get(Column.normalize(name)) : value;
            if (value != null) {
                picked.put(
                        name, value instanceof String text ? StringNode.valueOf(text) : Json.MAPPER.valueToTree(value));
            }
        }
        return picked.isEmpty()
                ? Params.NONE
                : read(Field.root(new ObjectNode(JsonNodeFactory.instance, picked), faults), ParamSpec::readCell);
    }

    /** Whether any parameter, or any field of a list's items, is of such a kind. */
    public boolean has(Predicate<ParamKind> wanted) {
        return byName.values().stream().anyMatch(spec -> spec.has(wanted));
    }

    public Params format(Params values, ValueFormatter formatter) {
        return new Params(formatter.format(values.values(), byName));
    }

    public Params defaults() {
        var values = new HashMap<String, Object>();
        byName.forEach(
                (name, spec) -> Optional.ofNullable(spec.defaultValue()).ifPresent(value -> values.put(name, value)));
        return new Params(values);
    }

    public List<String> missingFrom(Params given) {
        var missing = new ArrayList<String>();
        for (String name : byName.keySet()) {
            if (!given.values().containsKey(name)) {
                missing.add(name);
            }
        }
        return missing;
    }

    public Params secretOf(Params params) {
        return params.only(this::isSecret);
    }

    /** Leaves out what is not declared, which may be a secret of another step. */
    public Params nonSecretOf(Params params) {
        return params.only(name -> byName.containsKey(name) ? !isSecret(name) : name.equals(DigestContent.NAME));
    }

    public ParamSpecs withOnlySecrets(Collection<String> secrets) {
        var kept = new TreeMap<>(byName);
        kept.keySet().removeIf(name -> isSecret(name) && !secrets.contains(name));
        return new ParamSpecs(type, kept);
    }

    public boolean isSecret(String name) {
        ParamSpec spec = byName.get(name);
        return spec != null && spec.secret();
    }
}
