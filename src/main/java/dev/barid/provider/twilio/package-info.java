/**
 * SMS through Twilio ({@code kind: twilio}), with receipts and look-ups. A new error code goes into {@code
 * TwilioCodes}.
 */
package dev.barid.provider.twilio;
