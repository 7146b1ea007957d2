package dev.barid.cli.remote;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Ends a command with a sentence in place of a stack trace. */
final class Failure extends RuntimeException {
    final Exit exit;

    /** The hub's reply, if it refused. */
    final transient @Nullable JsonNode problem;

    /** A request left, and nothing says that it was not carried out. */
    final boolean mayHaveActed;

    Failure(Exit exit, String sentence) {
        this(exit, sentence, null, false);
    }

    Failure(Exit exit, String sentence, @Nullable JsonNode problem, boolean mayHaveActed) {
        super(sentence, null, false, false);
        this.exit = exit;
        this.problem = problem;
        this.mayHaveActed = mayHaveActed;
    }

    static Failure usage(String sentence) {
        return new Failure(Exit.USAGE, sentence);
    }

    String sentence() {
        return requireNonNull(getMessage());
    }

    boolean is(String code) {
        return problem != null && problem.path("code").asString("").equals(code);
    }
}
