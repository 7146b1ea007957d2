/**
 * Runs: each recipient's way through the steps of a type. {@code Run} decides the next step and touches nothing,
 * {@code WorkflowRunner} carries steps out, and {@code DigestCloser} turns a window's events into one notification.
 */
package dev.barid.workflow;
