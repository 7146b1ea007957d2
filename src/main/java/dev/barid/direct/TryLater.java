package dev.barid.direct;

import dev.barid.infra.input.Problem;

/** The tenant is over its limit, or the hub cannot store the request now. The same request may pass later. */
public final class TryLater extends NotAccepted {
    public TryLater(Problem problem) {
        super(problem);
    }
}
