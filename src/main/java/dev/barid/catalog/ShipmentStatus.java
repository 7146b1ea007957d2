package dev.barid.catalog;

/** Where a parcel stands, in the hub's words. Any can follow any; the order is the usual one, and only breaks ties. */
public enum ShipmentStatus {
    NOT_FOUND,
    INFO_RECEIVED,
    IN_TRANSIT,
    OUT_FOR_DELIVERY,
    DELIVERY_FAILED,
    AVAILABLE_FOR_PICKUP,
    DELIVERED,
    EXCEPTION,
    EXPIRED
}
