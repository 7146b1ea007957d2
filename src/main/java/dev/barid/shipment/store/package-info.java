/**
 * Loads, locks and saves parcels, shipments and scans. SQL that only one feature needs stays in that feature's package.
 */
package dev.barid.shipment.store;
