package dev.barid.catalog;

import static java.util.Objects.requireNonNull;

import dev.barid.platform.input.Field;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

public record NotificationType(
        String name,
        SendingRules rules,
        Duration ttl,
        Map<String, ParamSpec> params,
        NavigableMap<Integer, Templates> versions) {
    /** No message waits longer. */
    public static final Duration MAX_TTL = Duration.ofDays(30);

    /** Reads the parameters that are given, without asking for any that are not. */
    public Params readParams(Field given) {
        var values = new HashMap<String, Object>();
        for (Field value : given.entries()) {
            ParamSpec spec = params.get(value.name());
            if (spec == null) {
                value.fault("is not a parameter of " + name + "; it has: " + String.join(", ", params.keySet()));
            } else if (value.present()) {
                values.put(value.name(), spec.read(value));
            }
        }
        return new Params(values);
    }

    public Params defaults() {
        var values = new HashMap<String, Object>();
        params.forEach(
                (param, spec) -> Optional.ofNullable(spec.defaultValue()).ifPresent(value -> values.put(param, value)));
        return new Params(values);
    }

    public List<String> missingFrom(Params given) {
        return params.keySet().stream()
                .filter(param -> !given.values().containsKey(param))
                .toList();
    }

    public boolean isSecret(String param) {
        return requireNonNull(params.get(param)).secret();
    }
}
