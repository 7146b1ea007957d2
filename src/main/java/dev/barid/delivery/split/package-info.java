/**
 * Makes one recipient's deliveries: one for each channel and device. A reason not to send that is known from the
 * request alone goes in {@code RecipientSplitter}; any other is a rule in {@code policy}.
 */
package dev.barid.delivery.split;
