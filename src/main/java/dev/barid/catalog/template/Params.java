package dev.barid.catalog.template;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Template parameters. A value is a string, a boolean, or a list of those or of flat maps of them. */
public record Params(@JsonValue Map<String, Object> values) {
    public static final Params NONE = new Params(Map.of());

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Params {}

    public Params overriddenBy(Params others) {
        if (others.values.isEmpty()) {
            return this;
        }
        var merged = new HashMap<>(values);
        merged.putAll(others.values);
        return new Params(merged);
    }

    public Params only(Predicate<String> names) {
        return new Params(values.entrySet().stream()
                .filter(entry -> names.test(entry.getKey()))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    @Override
    public String toString() {
        return "Params" + values.keySet();
    }
}
