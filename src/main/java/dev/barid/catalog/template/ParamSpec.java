package dev.barid.catalog.template;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The declaration of one of a type's parameters. A parameter without a default is required. */
public record ParamSpec(
        @JsonProperty("kind") Kind kind,
        @JsonProperty("secret") boolean secret,
        @JsonProperty("default_value") @Nullable Object defaultValue) {
    static final int MAX_LENGTH = 20_000;
    /** Each delivery keeps its own copy of a secret, so that it can be wiped with that delivery. */
    static final int MAX_SECRET_LENGTH = 4_000;

    static final int MAX_ITEMS = 1_000;

    public enum Kind {
        TEXT,
        LIST
    }

    public Object read(Field value) {
        Object read = kind == Kind.LIST ? list(value) : scalar(value);
        value.rejectIf(
                secret && read.toString().length() > MAX_SECRET_LENGTH,
                "is longer than the " + MAX_SECRET_LENGTH + " characters that a secret may have");
        // An empty login code is a caller's bug. Only a parameter with a default may be blank.
        value.rejectIf(defaultValue == null && read instanceof String text && text.isBlank(), "must not be empty");
        return read;
    }

    private static List<Object> list(Field value) {
        if (value.node().size() > MAX_ITEMS) {
            value.reject("has more than " + MAX_ITEMS + " items");
            return List.of();
        }
        return value.items().stream()
                .map(item -> item.node().isObject() ? flatMap(item) : scalar(item.required()))
                .toList();
    }

    private static Object flatMap(Field item) {
        return item.entries().stream().filter(Field::isPresent).collect(toMap(Field::name, ParamSpec::scalar));
    }

    /** Numbers become the text that the caller wrote. Booleans stay booleans, for Mustache sections. */
    private static Object scalar(Field value) {
        if (value.node().isBoolean()) {
            return value.node().booleanValue();
        }
        return value.orElse("", text -> {
            BadValue.check(text.length() <= MAX_LENGTH, "is longer than " + MAX_LENGTH + " characters");
            return text;
        });
    }
}
