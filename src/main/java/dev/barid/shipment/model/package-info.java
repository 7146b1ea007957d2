/**
 * Parcels and shipments, and the rules for how they change. A {@code Parcel} is one tracking number on one account, and
 * a {@code Shipment} is one tenant's order in it. A new rule about state goes here.
 */
package dev.barid.shipment.model;
