package dev.barid.direct;

import dev.barid.infra.input.Problem;

/** The request is at fault, and sending it again will not help. */
public final class Refused extends NotAccepted {
    public Refused(Problem problem) {
        super(problem);
    }
}
