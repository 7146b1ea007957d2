/**
 * Simulates the Apple Push Notification service, on an HTTP/2 port of its own. A new rule for a request goes in {@code
 * ApnsRules}, and a reason whose status is not 400 in {@code ApnsErrorReplies}.
 */
package dev.barid.simulator.apns;
