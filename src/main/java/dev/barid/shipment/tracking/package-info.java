/**
 * Receives providers' tracking pushes and applies them to parcels. What a push changes is decided by
 * {@code model.UpdateTransitions}.
 */
package dev.barid.shipment.tracking;
