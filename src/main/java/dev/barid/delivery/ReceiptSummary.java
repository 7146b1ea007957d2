package dev.barid.delivery;

import org.jspecify.annotations.Nullable;

/**
 * What a delivery's receipts add up to.
 *
 * @param othersMayHaveArrived whether it has a call that may have arrived and of which nothing was heard
 */
public record ReceiptSummary(
        DeliveryState state,
        @Nullable StatusReason reason,
        @Nullable String messageId,
        boolean othersMayHaveArrived) {}
