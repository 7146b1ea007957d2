package dev.barid.catalog.template;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one of a type's parameters. A parameter without a default is required.
 *
 * @param fields for a list, those fields of its items that have a type. The others need no declaration
 */
public record ParamSpec(
        @JsonProperty("kind") ParamKind kind,
        @JsonProperty("secret") boolean secret,
        @JsonProperty("default_value") @Nullable Object defaultValue,

        @JsonProperty("fields") @JsonInclude(JsonInclude.Include.NON_EMPTY)
        Map<String, ParamSpec> fields) {
    static final int MAX_LENGTH = 20_000;
    /** Each delivery keeps its own copy of a secret, so that it can be wiped with that delivery. */
    static final int MAX_SECRET_LENGTH = 4_000;

    static final int MAX_ITEMS = 1_000;

    /** Of lists and objects within one another, the parameter's own list included. */
    static final int MAX_DEPTH = 8;

    public ParamSpec {
        fields = requireNonNullElse(fields, Map.of());
    }

    public ParamSpec(ParamKind kind, boolean secret, @Nullable Object defaultValue) {
        this(kind, secret, defaultValue, Map.of());
    }

    public Object read(Field value) {
        Object read = readAt(value, 1);
        value.rejectIf(
                secret && read.toString().length() > MAX_SECRET_LENGTH,
                "is longer than the " + MAX_SECRET_LENGTH + " characters that a secret may have");
        // An empty login code is a caller's bug. Only a parameter with a default may be blank.
        value.rejectIf(
                defaultValue == null
                        && value.node().isString()
                        && value.node().asString().isBlank(),
                "must not be empty");
        return read;
    }

    /** Like {@link #read}, but a date need not start with its year. */
    Object readCell(Field cell) {
        return (kind == ParamKind.DATE || kind == ParamKind.DATETIME) && !cell.isBlank()
                ? cell.orElse("", text -> TypedValues.ofCell(kind, text))
                : read(cell);
    }

    /** Whether it, or a field of its items, is of such a kind. */
    boolean has(Predicate<ParamKind> wanted) {
        return wanted.test(kind) || fields.values().stream().anyMatch(field -> field.has(wanted));
    }

    private Object readAt(Field value, int depth) {
        if (kind == ParamKind.LIST) {
            return list(value, fields, depth);
        }
        return kind == ParamKind.TEXT ? scalar(value) : TypedValues.read(kind, value);
    }

    private static List<Object> list(Field value, Map<String, ParamSpec> fields, int depth) {
        if (value.node().size() > MAX_ITEMS) {
            value.reject("has more than " + MAX_ITEMS + " items");
            return List.of();
        }
        return value.items().stream()
                .map(item -> nested(item.required(), fields, depth + 1))
                .toList();
    }

    private static Object nested(Field value, Map<String, ParamSpec> fields, int depth) {
        if (!value.node().isContainer()) {
            return scalar(value);
        }
        if (depth > MAX_DEPTH) {
            value.reject("is nested more than " + MAX_DEPTH + " deep");
            return "";
        }
        if (value.node().isArray()) {
            return list(value, fields, depth);
        }
        var read = new HashMap<String, Object>();
        for (Field entry : value.entries()) {
            ParamSpec spec = fields.get(entry.name());
            if (entry.isPresent()) {
                read.put(
                        entry.name(),
                        spec == null ? nested(entry, Map.of(), depth + 1) : spec.readAt(entry, depth + 1));
            }
        }
        return read;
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
