package dev.barid.infra;

/** A reason not to start that the user can mend. It is printed as a sentence, with no stack trace. */
public final class StartupException extends RuntimeException {
    public StartupException(String message) {
        super(message);
    }
}
