/**
 * Verifies and stores the events that providers send, and retries those that match nothing yet. The code that takes a new
 * kind of event implements {@code WebhookHandler} in its own package.
 */
package dev.barid.webhook;
