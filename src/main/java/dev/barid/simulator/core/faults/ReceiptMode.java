package dev.barid.simulator.core.faults;

/** How the receipts of one message reach the sender. */
public enum ReceiptMode {
    /** Sent, then delivered, each after the answer to the previous receipt. */
    IN_ORDER,
    /** Every receipt twice. */
    DOUBLED,
    /** The final receipt first. */
    REVERSED,
    /** All are posted and answered before the reply to the send request leaves. */
    BEFORE_REPLY,
    /** Kept until a test or the control API releases them. */
    HELD,
    NONE
}
