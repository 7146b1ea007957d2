package dev.barid.infra.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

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
    private static final int NOT_AN_ITEM = -1;

    private final JsonNode node;
    private final String name;
    private final @Nullable Field parent;
    /** The position in the parent's list, or {@link #NOT_AN_ITEM}. */
    private final int index;

    private final Consumer<Fault> faults;
    private final List<String> knownKeys = new ArrayList<>();
    private boolean rejected;

    private Field(JsonNode node, String name, @Nullable Field parent, int index, Consumer<Fault> faults) {
        this.node = node;
        this.name = name;
        this.parent = parent;
        this.index = index;
        this.faults = faults;
    }

    public static Field root(JsonNode node, Consumer<Fault> faults) {
        return new Field(node, "", null, NOT_AN_ITEM, faults);
    }

    public String name() {
        return name;
    }

    public String path() {
        if (parent == null) {
            return "";
        }
        String above = parent.path();
        if (index != NOT_AN_ITEM) {
            return above + "[" + index + "]";
        }
        String shown = name.length() > MAX_SHOWN_KEY ? name.substring(0, MAX_SHOWN_KEY) + "…" : name;
        return above.isEmpty() ? shown : above + "." + shown;
    }

    public JsonNode node() {
        return node;
    }

    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    /** The environment variables that the value names and that are not set, so that their defaults were taken. */
    public List<String> unsetVariables() {
        return node instanceof SubstitutedText text ? text.unset : List.of();
    }

    /** Only a field's first fault is reported, as later ones follow from it. */
    public void reject(String reason) {
        if (!rejected) {
            rejected = true;
            var fault = new Fault(path(), reason);
            faults.accept(node instanceof SubstitutedText text ? fault.from(text.set) : fault);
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

    /** Rejects a list or an object that has more entries, and then returns an absent field, so that none is read. */
    public Field upTo(int most, String entries) {
        if (node.size() <= most) {
            return this;
        }
        reject("may hold up to " + most + " " + entries);
        return new Field(MissingNode.getInstance(), name, parent, index, ignored -> {});
    }

    /** Like {@link #at}, but rejects a key with no value: commenting out a restriction's last line must not lift it. */
    public Field nonEmptyAt(String key) {
        Field field = at(key);
        field.rejectIf(field.node.isNull(), "has no value; give it one, or remove the key");
        return field;
    }

    public Field at(String key) {
        if (!knownKeys.contains(key)) {
            knownKeys.add(key);
        }
        return child(
                key, expect(node.isObject(), "must hold keys and values") || !isPresent() ? faults : ignored -> {});
    }

    /** Rejects the keys that {@link #at} was not asked for. */
    public void rejectUnknownKeys() {
        int unknown = 0;
        for (String key : node.propertyNames()) {
            if (!knownKeys.contains(key) && unknown++ < MAX_UNKNOWN_KEYS) {
                child(key, faults).reject("is unknown; known here: " + String.join(", ", knownKeys));
            }
        }
    }

    /** Returns the values of an object whose keys the user chooses. */
    public List<Field> entries() {
        expect(node.isObject(), "must hold keys and values");
        var entries = new ArrayList<Field>(node.size());
        node.propertyNames().forEach(key -> entries.add(child(key, faults)));
        return entries;
    }

    public List<Field> items() {
        if (!expect(node.isArray(), "must be a list")) {
            return List.of();
        }
        var items = new ArrayList<Field>(node.size());
        for (int position = 0; position < node.size(); position++) {
            items.add(new Field(node.get(position), name, this, position, faults));
        }
        return items;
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
        return new Field(node.path(key), key, this, NOT_AN_ITEM, childFaults);
    }
}
