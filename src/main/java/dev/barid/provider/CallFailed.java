package dev.barid.provider;

/** Carries a failure out of a call that has no outcome of its own to return. */
public final class CallFailed extends Exception {
    private final transient CallOutcome.Failed outcome;

    public CallFailed(CallOutcome.Failed outcome) {
        super(outcome.code(), null, false, false);
        this.outcome = outcome;
    }

    public CallOutcome.Failed outcome() {
        return outcome;
    }
}
