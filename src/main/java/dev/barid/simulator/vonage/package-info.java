/**
 * Simulates Vonage's Messages API for SMS, its status webhooks and its inbound texts. {@code VonageSimulator} routes
 * the requests; a new rule for sending goes in {@code VonageRules}.
 */
package dev.barid.simulator.vonage;
