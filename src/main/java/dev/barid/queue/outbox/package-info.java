/**
 * The transactional outbox: follow-up work commits with its cause, and is relayed through the broker
 * until a consumer's transaction has taken it.
 */
package dev.barid.queue.outbox;
