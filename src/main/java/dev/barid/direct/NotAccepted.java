package dev.barid.direct;

import static java.util.stream.Collectors.joining;

import dev.barid.infra.EnumNames;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;

/** What a home's own route gets where HTTP would answer with a problem. Users name these classes in routes. */
public abstract sealed class NotAccepted extends RuntimeException permits Refused, TryLater {
    private final String code;

    NotAccepted(Problem problem) {
        super(EnumNames.of(problem.code()) + ": " + reasonsOf(problem), null, false, false);
        this.code = EnumNames.of(problem.code());
    }

    private static String reasonsOf(Problem problem) {
        return problem.faults().isEmpty()
                ? String.valueOf(problem.getMessage())
                : problem.faults().stream().map(Fault::toString).collect(joining("; "));
    }

    /** A getter, so that a route can read it as {@code ${exception.code}}. */
    public String getCode() {
        return code;
    }
}
