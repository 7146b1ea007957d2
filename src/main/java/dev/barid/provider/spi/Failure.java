package dev.barid.provider.spi;

import java.time.Duration;

/** Ways in which a call ends with neither a yes nor a no to the message itself. */
public enum Failure implements ErrorClass {
    /** 429. */
    THROTTLED,
    /** One sender or one recipient is over a limit of its own, which says nothing of the account's rate. */
    SENDER_THROTTLED,
    /** This recipient cannot take it now, which says nothing of the account's health. */
    DEFERRED,
    /** The provider's own 503, or no connection. */
    UNAVAILABLE,
    /** The provider's own 500. */
    SERVER_ERROR,
    /** Bad credentials, no balance, a suspended account. */
    ACCOUNT_INCIDENT,
    /** The provider does not let this account use this sender, or not for this recipient. It takes a run of these to pause. */
    SENDER_INCIDENT,
    /** Silence after the request left, or a 5xx that is not the provider's own. */
    NO_ANSWER,
    /** The hub itself held the request back at the last moment. Not an attempt. */
    WITHHELD;

    public boolean mayHaveBeenSent() {
        return this == SERVER_ERROR || this == NO_ANSWER;
    }

    public boolean usesAttempt() {
        return this == DEFERRED || isProviderFault();
    }

    /** Whether it counts toward opening the account's breaker. */
    public boolean isProviderFault() {
        return this == UNAVAILABLE || mayHaveBeenSent();
    }

    /** Whether the account's pause or breaker does the waiting, and the work itself is not to blame. */
    public boolean isWaitedOutByAccount(boolean trial) {
        return isIncident() || (trial && this == UNAVAILABLE);
    }

    public boolean isIncident() {
        return this == ACCOUNT_INCIDENT || this == SENDER_INCIDENT;
    }

    @Override
    public CallOutcome.Failed outcome(String code) {
        return new CallOutcome.Failed(this, code, Duration.ZERO);
    }

    @Override
    public Refusal asReceiptRefusal() {
        return switch (this) {
            case THROTTLED -> Refusal.OVER_LIMIT;
            case SENDER_THROTTLED -> Refusal.SENDER_OVER_LIMIT;
            case ACCOUNT_INCIDENT -> Refusal.ACCOUNT_FAULT;
            case SENDER_INCIDENT -> Refusal.SENDER_FAULT;
            case DEFERRED, UNAVAILABLE, SERVER_ERROR, NO_ANSWER, WITHHELD -> Refusal.UNREACHABLE;
        };
    }
}
