package dev.barid.catalog;

/** A parcel's status, the same for all providers. Any status can follow any other; the order only breaks ties. */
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
