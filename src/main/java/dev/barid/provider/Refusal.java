package dev.barid.provider;

/** Why a provider will not deliver this message. Asking again would not help. */
public enum Refusal implements Verdict {
    /** Proof that the address is dead or malformed. */
    INVALID_ADDRESS,
    OPTED_OUT,
    /** The message or its content; nothing is known to be wrong with the address. */
    REJECTED,
    /** This account cannot reach that country or network. */
    NO_ROUTE,
    UNREACHABLE,
    /** A sign that the address is dead, which is proof only when it is repeated. */
    SUSPECT_ADDRESS,
    EXPIRED_AT_PROVIDER,
    /** Taken, and then dropped for being over the account's rate. */
    OVER_LIMIT,
    /** The same, for a limit of one sender or one recipient. */
    SENDER_OVER_LIMIT,
    /** Taken, and then dropped for want of credit or the like. */
    ACCOUNT_FAULT;

    @Override
    public CallOutcome outcome(String code) {
        return new CallOutcome.Refused(this, code);
    }

    @Override
    public Refusal inReceipt() {
        return this;
    }
}
