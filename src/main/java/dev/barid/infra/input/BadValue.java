package dev.barid.infra.input;

import static java.util.Objects.requireNonNull;

/** Thrown by a parser. The message completes a sentence that starts with the field's name. */
public final class BadValue extends RuntimeException {
    public BadValue(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
