/**
 * The consumers of a lane: take permits, claim that much work, call the provider, and record each result.
 * These are the steps of {@code routes/lane.yaml}.
 */
package dev.barid.queue.call;
