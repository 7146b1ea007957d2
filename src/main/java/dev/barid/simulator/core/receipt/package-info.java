/**
 * Posts to a customer's webhook: receipts and tracking pushes, with their order and their retries. Each provider's
 * package builds and signs its own posts.
 */
package dev.barid.simulator.core.receipt;
