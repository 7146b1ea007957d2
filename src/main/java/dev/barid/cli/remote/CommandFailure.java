package dev.barid.cli.remote;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Ends a command with a sentence in place of a stack trace. */
final class CommandFailure extends RuntimeException {
    final ExitCode exitCode;

    /** The hub's reply, if it refused. */
    final transient @Nullable JsonNode problem;

    /** A request left, and nothing says that it was not carried out. */
    final boolean mayHaveActed;

    CommandFailure(ExitCode exitCode, String message) {
        this(exitCode, message, null, false);
    }

    CommandFailure(ExitCode exitCode, String message, @Nullable JsonNode problem, boolean mayHaveActed) {
        super(message, null, false, false);
        this.exitCode = exitCode;
        this.problem = problem;
        this.mayHaveActed = mayHaveActed;
    }

    static CommandFailure usage(String message) {
        return new CommandFailure(ExitCode.USAGE, message);
    }

    String message() {
        return requireNonNull(getMessage());
    }

    boolean hasCode(String code) {
        return problem != null && problem.path("code").asString("").equals(code);
    }
}
