package dev.barid.provider.spi;

import java.time.Duration;

/** The ways in which a call ends with the message neither accepted nor refused. */
public enum Failure implements ErrorClass {
    /** The account is over its rate limit, as with HTTP 429. */
    THROTTLED,
    /** One sender or one recipient is over a limit of its own, which says nothing of the account's rate. */
    SENDER_THROTTLED,
    /** The recipient cannot take the message now, which says nothing of the account's health. */
    DEFERRED,
    /** The provider's own 503, or no connection. */
    UNAVAILABLE,
    /** The provider's own 500. */
    SERVER_ERROR,
    /** Bad credentials, no balance, a suspended account. */
    ACCOUNT_INCIDENT,
    /** The account may not use this sender, or not for this recipient. Only a run of these leads to a pause. */
    SENDER_INCIDENT,
    /** No reply after the request was sent, or a 5xx that is not the provider's own. */
    NO_ANSWER,
    /** The {@link CallGate} stopped the request. This does not count as an attempt. */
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

    /** Whether the work needs no back-off of its own, because the account's pause or breaker holds it back. */
    public boolean isWaitedOutByAccount(boolean probe) {
        return isIncident() || (probe && this == UNAVAILABLE);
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
