package dev.barid.direct;

import dev.barid.platform.input.Problem;

/** The request is at fault, and sending it again will not help. */
public final class Refused extends NotAccepted {
    Refused(Problem problem) {
        super(problem);
    }
}
