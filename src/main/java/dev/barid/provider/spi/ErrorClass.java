package dev.barid.provider.spi;

/** What a provider's error code means to the hub. Only the adapter interprets the codes themselves. */
public sealed interface ErrorClass permits Refusal, Failure {
    CallOutcome outcome(String code);

    /** What the code means in a receipt. */
    Refusal asReceiptRefusal();
}
