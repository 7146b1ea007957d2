/** Makes the calls of claimed work without holding a thread, and records their results in batches. */
package dev.barid.queue.call;
