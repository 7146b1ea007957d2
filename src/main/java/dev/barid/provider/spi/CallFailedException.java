package dev.barid.provider.spi;

/** Carries a failure out of a call that has no outcome of its own to return. */
public final class CallFailedException extends Exception {
    private final transient CallOutcome.Failed outcome;

    public CallFailedException(CallOutcome.Failed outcome) {
        super(outcome.code(), null, false, false);
        this.outcome = outcome;
    }

    public CallOutcome.Failed outcome() {
        return outcome;
    }
}
