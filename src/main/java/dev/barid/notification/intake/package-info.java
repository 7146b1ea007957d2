/**
 * Validates and stores requests to send, from REST, JMS, files and the hub itself, starting at {@code
 * NotificationIntake}. A new field of a request is read in {@code NotificationRequestReader}.
 */
package dev.barid.notification.intake;
