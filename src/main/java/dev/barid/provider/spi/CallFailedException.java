package dev.barid.provider.spi;

/** Reports a failed call from a method whose return value is not a {@link CallOutcome}. */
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
