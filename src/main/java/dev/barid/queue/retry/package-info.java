/**
 * Pure rules for what follows a failed call: retry with back-off, fail over, or give up.
 * They implement the outcome table of {@code docs/guarantees.md}.
 */
package dev.barid.queue.retry;
