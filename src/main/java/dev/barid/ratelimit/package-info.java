/**
 * Keeps each provider's rate and concurrency limits across all nodes, and shares them between traffic classes.
 * {@link RateLimiter} is the entry point; the node heartbeats that limits are divided by are here too.
 */
package dev.barid.ratelimit;
