/** The transactional outbox: follow-up work that needs no call commits with its cause, and is done by a lane's consumer. */
package dev.barid.queue.outbox;
