/**
 * Imports a file of tracking numbers as shipments. A new field of a shipment gets its column and headings here.
 */
package dev.barid.ingress.file.shipment;
