package dev.barid.shipment.model;

/** The state of a shipment's registration with its provider. {@link TrackingStatus} says where the parcel is. */
public enum Registration {
    PENDING,
    SUBMITTING,
    /** A call got no answer, and may have registered the shipment. */
    UNKNOWN,
    REGISTERED,
    NEEDS_CORRECTION,
    DEAD_LETTER,
    STOPPED
}
