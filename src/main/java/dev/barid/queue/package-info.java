/**
 * The one queue of all pending work, with its timers and leases. It knows nothing of deliveries.
 * A new kind of work stores {@link Work} and implements {@link WorkHandler}, or is an entry of the outbox.
 */
package dev.barid.queue;
