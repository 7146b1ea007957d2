package dev.barid.infra;

/** Why a hub or a command cannot run, in a sentence that the user can act on. No stack trace is printed. */
public final class StartupException extends RuntimeException {
    public StartupException(String message) {
        super(message);
    }
}
