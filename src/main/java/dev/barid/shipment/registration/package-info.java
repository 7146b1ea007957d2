/**
 * Batches the calls to tracking providers (register, look up, stop, restart) and applies their results. A provider's
 * wire format belongs in its own package under {@code provider}.
 */
package dev.barid.shipment.registration;
