package dev.barid.provider.spi;

/** Why a provider will not deliver this message. */
public enum Refusal implements ErrorClass {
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
    /** Accepted, and then dropped for being over the account's rate. */
    OVER_LIMIT,
    /** Accepted, and then dropped for being over the limit of one sender or one recipient. */
    SENDER_OVER_LIMIT,
    /** Accepted, and then dropped for a fault of the account, such as no credit. */
    ACCOUNT_FAULT,
    /** The provider does not take messages from this sender, or not to this recipient. */
    SENDER_FAULT;

    /** Whether the account evidently works: the provider got as far as the recipient, or ran out of time trying. */
    public boolean isAboutRecipient() {
        return switch (this) {
            case INVALID_ADDRESS, OPTED_OUT, UNREACHABLE, SUSPECT_ADDRESS, EXPIRED_AT_PROVIDER -> true;
            case REJECTED, NO_ROUTE, OVER_LIMIT, SENDER_OVER_LIMIT, ACCOUNT_FAULT, SENDER_FAULT -> false;
        };
    }

    @Override
    public CallOutcome outcome(String code) {
        return new CallOutcome.Refused(this, code);
    }

    @Override
    public Refusal asReceiptRefusal() {
        return this;
    }
}
