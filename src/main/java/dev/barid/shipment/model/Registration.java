package dev.barid.shipment.model;

/** The state of a shipment's registration with its provider. Where the parcel is, is its {@link TrackingStatus}. */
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
