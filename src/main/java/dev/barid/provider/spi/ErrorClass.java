package dev.barid.provider.spi;

/** What a provider's error code means. Vendors' codes stop at the adapter. */
public sealed interface ErrorClass permits Refusal, Failure {
    CallOutcome outcome(String code);

    /** What the code means in a receipt. */
    Refusal asReceiptRefusal();
}
