package dev.barid.platform;

/** A reason not to start that the user can mend. It is printed as a sentence, with no stack trace. */
public final class CannotStart extends RuntimeException {
    public CannotStart(String message) {
        super(message);
    }
}
