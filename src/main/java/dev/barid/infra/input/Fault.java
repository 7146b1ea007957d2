package dev.barid.infra.input;

/** One validation error in a request or a file. The reason never repeats the value, which may be a secret. */
public record Fault(String field, String reason) {
    @Override
    public String toString() {
        return field.isEmpty() ? reason : field + ": " + reason;
    }
}
