/** E-mail through SendGrid ({@code kind: sendgrid}). A new kind of webhook event goes into {@code SendGridEvent}. */
package dev.barid.provider.sendgrid;
