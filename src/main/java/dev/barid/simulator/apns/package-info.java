/**
 * Simulates the Apple Push Notification service, on an HTTP/2 port of its own. A new rule for a request goes in {@code
 * ApnsRules}, and its reason in {@code ApnsErrorReplies}.
 */
package dev.barid.simulator.apns;
