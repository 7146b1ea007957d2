/**
 * Simulates Twilio's Messages API, its status callbacks and its inbound texts. {@code TwilioSimulator} routes the
 * requests; a new rule for sending goes in {@code TwilioRequest}.
 */
package dev.barid.simulator.twilio;
