package dev.barid.catalog.template;

import java.util.List;
import java.util.stream.Stream;

/** A parameter's {@code type}, with the names that a template may put after it and a dot. */
public enum ParamKind {
    TEXT(),
    LIST(),
    NUMBER("value", "zero", "one", "two", "few", "many", "other"),
    MONEY("amount", "currency"),
    DATETIME("value", "date", "time"),
    DATE("value");

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<String> fields;

    ParamKind(String... fields) {
        this.fields = List.of(fields);
    }

    /** Whether it is written for the recipient's locale. */
    public boolean isFormatted() {
        return !fields.isEmpty();
    }

    /** Some value of a kind that is not a list, as it is stored. */
    public String sample() {
        return switch (this) {
            case TEXT, LIST -> "x";
            case NUMBER -> "1";
            case MONEY -> "1 EUR";
            case DATETIME -> "2027-03-14T09:00:00Z";
            case DATE -> "2027-03-14";
        };
    }

    boolean hasField(String name) {
        return fields.contains(name);
    }

    public Stream<String> fieldsOf(String param) {
        return fields.stream().map(field -> param + "." + field);
    }
}
