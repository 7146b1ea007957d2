/**
 * E-mail through an SMTP relay ({@code kind: smtp}), and the parsing of bounces. The hub polls the bounce mailbox in
 * {@code channel.email}.
 */
package dev.barid.provider.smtp;
