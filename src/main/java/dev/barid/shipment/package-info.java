/**
 * Registers tracking numbers with a provider, and tracks the parcels. The flow is {@code intake}, {@code registration},
 * then {@code tracking}; the rules are in {@code model}. This package has what they share: saving a change with its
 * events, retention and erasure.
 */
package dev.barid.shipment;
