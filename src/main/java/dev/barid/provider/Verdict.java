package dev.barid.provider;

/** What a provider's error code means. Vendors' codes stop at the adapter. */
public sealed interface Verdict permits Refusal, Failure {
    CallOutcome outcome(String code);

    /** What the code means in a receipt. */
    Refusal inReceipt();
}
