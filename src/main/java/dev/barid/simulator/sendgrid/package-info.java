/**
 * Simulates SendGrid's Mail Send and its signed Event Webhook. A new rule for sending goes in {@code SendGridRules},
 * and a new event in {@code SendGridEventBatches}.
 */
package dev.barid.simulator.sendgrid;
