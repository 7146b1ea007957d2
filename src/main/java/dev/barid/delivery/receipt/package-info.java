/**
 * Delivery receipts from webhooks, look-ups and apps. Each is stored once, and {@code ReceiptProcessor} then updates
 * its delivery. What a receipt means for the state is decided in {@code TransitionTable}.
 */
package dev.barid.delivery.receipt;
