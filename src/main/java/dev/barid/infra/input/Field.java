package dev.barid.infra.input;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A field of a JSON request or a YAML file, which is read into typed values.
 *
 * <p>Reading never stops at a {@link Fault}. The fault is reported with its path and a placeholder is returned, so that
 * one pass finds all faults. The caller must discard what was read if there are any.
 */
public final class Field {
    private static final int MAX_SHOWN_KEY = 64;
    private static final int MAX_UNKNOWN_KEYS = 100;
    private static final int MAX_ADDED_ZEROS = 30;

    private final JsonNode node;
    private final String name;
    private final String path;
    private final Consumer<Fault> faults;
    private final Set<String> knownKeys = new LinkedHashSet<>();
    private boolean rejected;

    private Field(JsonNode node, String name, String path, Consumer<Fault> faults) {
        this.node = node;
        this.name = name;
        this.path = path;
        this.faults = faults;
    }

    public static Field root(JsonNode node, Consumer<Fault> faults) {
        return new Field(node, "", "", faults);
    }

    public String name() {
        return name;
    }

    public String path() {
        return path;
    }

    public JsonNode node() {
        return node;
    }

    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    /** Only a field's first fault is reported, as later ones follow from it. */
    public void reject(String reason) {
        if (!rejected) {
            rejected = true;
            faults.accept(new Fault(path, reason));
        }
    }

    public void rejectIf(boolean faulty, String reason) {
        if (faulty) {
            reject(reason);
        }
    }

    public Field required() {
        rejectIf(!isPresent(), "is required");
        return this;
    }

    /** Like {@link #at}, but rejects a key with no value: commenting out a restriction's last line must not lift it. */
    public Field nonEmptyAt(String key) {
        Field field = at(key);
        field.rejectIf(field.node.isNull(), "has no value; give it one, or remove the key");
        return field;
    }

    public Field at(String key) {
        knownKeys.add(key);
        return child(
                key, expect(node.isObject(), "must hold keys and values") || !isPresent() ? faults : ignored -> {});
    }

    /** Rejects the keys that {@link #at} was not asked for. */
    public void rejectUnknownKeys() {
        node.propertyNames().stream()
                .filter(key -> !knownKeys.contains(key))
                .limit(MAX_UNKNOWN_KEYS)
                .forEach(key -> child(key, faults).reject("is unknown; known here: " + String.join(", ", knownKeys)));
    }

    /** Returns the values of an object whose keys the user chooses. */
    public List<Field> entries() {
        expect(node.isObject(), "must hold keys and values");
        return node.propertyNames().stream().map(key -> child(key, faults)).toList();
    }

    public List<Field> items() {
        if (!expect(node.isArray(), "must be a list")) {
            return List.of();
        }
        return IntStream.range(0, node.size())
                .mapToObj(index -> new Field(node.get(index), name, path + "[" + index + "]", faults))
                .toList();
    }

    public <T> Optional<T> optional(Function<String, T> parser) {
        if (!expect(node.isValueNode(), "must be a single value")) {
            return Optional.empty();
        }
        // Use plain notation, unless the exponent would make the text enormous.
        boolean decimal = node.isBigDecimal()
                && Math.abs((long) node.decimalValue().scale())
                        <= node.decimalValue().precision() + MAX_ADDED_ZEROS;
        return parse(decimal ? node.decimalValue().toPlainString() : node.asString(), parser);
    }

    /** Callers often send an empty string for a value that they lack. */
    public boolean isBlank() {
        return !isPresent() || (node.isString() && node.asString().isBlank());
    }

    public <T> @Nullable T orNull(Function<String, T> parser) {
        return optional(parser).orElse(null);
    }

    public <T> @Nullable T orNullIfBlank(Function<String, T> parser) {
        return isBlank() ? null : orNull(parser);
    }

    public <T> T orElse(T fallback, Function<String, T> parser) {
        return optional(parser).orElse(fallback);
    }

    /** Reads a required text that is not blank. */
    public String text() {
        return text(Parsers::nonBlank);
    }

    public String text(Function<String, String> parser) {
        return required().orElse("", parser);
    }

    public <T> List<T> list(Function<String, T> parser) {
        return items().stream()
                .flatMap(item -> item.required().optional(parser).stream())
                .toList();
    }

    public <T> Optional<T> parseName(Function<String, T> parser) {
        return parse(name, parser);
    }

    private <T> Optional<T> parse(String text, Function<String, T> parser) {
        try {
            return Optional.of(parser.apply(Parsers.wellFormed(text)));
        } catch (BadValue e) {
            reject(e.reason());
            return Optional.empty();
        }
    }

    private boolean expect(boolean hasShape, String reason) {
        rejectIf(isPresent() && !hasShape, reason);
        return isPresent() && hasShape;
    }

    private Field child(String key, Consumer<Fault> childFaults) {
        String shown = key.length() > MAX_SHOWN_KEY ? key.substring(0, MAX_SHOWN_KEY) + "…" : key;
        return new Field(node.path(key), key, path.isEmpty() ? shown : path + "." + shown, childFaults);
    }
}
