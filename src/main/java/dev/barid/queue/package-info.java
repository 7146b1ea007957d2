/**
 * What all waiting work has in common: lanes, claimed jobs and dead letters. It knows nothing of deliveries.
 * A new kind of work keeps its own rows, and implements {@link WorkQueue} and {@link DeadLetters}.
 */
package dev.barid.queue;
