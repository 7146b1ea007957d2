/** SMS through Twilio ({@code kind: twilio}). A new error code goes into {@code TwilioCodes}. */
package dev.barid.provider.twilio;
