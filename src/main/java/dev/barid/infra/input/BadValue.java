package dev.barid.infra.input;

import static java.util.Objects.requireNonNull;

/** Thrown by a parser. The message completes a sentence that starts with the field's name. */
public final class BadValue extends RuntimeException {
    public BadValue(String reason) {
        super(reason, null, false, false);
    }

    /** Throws unless the value is valid. */
    public static void check(boolean valid, String reason) {
        if (!valid) {
            throw new BadValue(reason);
        }
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
