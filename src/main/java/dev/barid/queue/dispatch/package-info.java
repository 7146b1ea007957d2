/**
 * Moves ready work from the database into its lane, fairly between tenants, and chooses its account.
 * These are the steps of {@code routes/release.yaml}.
 */
package dev.barid.queue.dispatch;
