/**
 * What tenants send: new shipments, corrections, stops and restarts. A new field of a shipment is read in
 * {@code SubmissionReader}.
 */
package dev.barid.shipment.intake;
