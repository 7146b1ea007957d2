/**
 * Read-only views of shipments and of tracking statistics, for the API and the console. What a tenant may see of a
 * shared parcel is decided by {@code model.VisibleParcel}.
 */
package dev.barid.shipment.view;
