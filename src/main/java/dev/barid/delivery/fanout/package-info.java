/**
 * Turns a notification into one delivery for each recipient, channel and device. A reason not to send that is known
 * from the request alone goes in {@code RecipientSplitter}; any other is a rule in {@code policy}.
 */
package dev.barid.delivery.fanout;
