/**
 * Signed events that the hub posts to tenants' URLs, and alerts to the operator's. To add an event, pass it to
 * {@code CallbackPublisher} in the transaction of its change.
 */
package dev.barid.callback;
