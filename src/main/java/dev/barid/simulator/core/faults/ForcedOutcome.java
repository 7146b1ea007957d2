package dev.barid.simulator.core.faults;

/** An outcome that a special recipient forces: see {@code MessageSimulator.recipientFor}. */
public enum ForcedOutcome {
    INVALID_RECIPIENT,
    /** This message is refused for good, and nothing is wrong with the recipient. */
    REFUSED,
    OPTED_OUT,
    THROTTLED,
    UNAVAILABLE,
    SERVER_ERROR,
    GATEWAY_TIMEOUT,
    ACCOUNT_INCIDENT,
    /** Accepted, and the connection stays open with no reply. */
    ACCEPT_THEN_HANG,
    /** Accepted, and the connection is closed with no reply. */
    ACCEPT_THEN_DROP,
    /** Accepted, then a receipt reports failure. */
    UNDELIVERED,
    /** Accepted, and no receipt follows. */
    NO_RECEIPT
}
