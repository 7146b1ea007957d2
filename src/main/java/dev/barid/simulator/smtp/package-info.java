/**
 * Simulates a mail relay, on a port of its own. {@code SmtpTransaction} follows one message; a new forced reply goes in
 * {@code SmtpForcedAddresses}.
 */
package dev.barid.simulator.smtp;
