package dev.barid.shipment.model;

/** How far a shipment is with its provider. It says nothing of where the parcel is. */
public enum Registration {
    PENDING,
    SUBMITTING,
    /** A call went unanswered, and may have registered it. */
    UNKNOWN,
    REGISTERED,
    NEEDS_CORRECTION,
    DEAD_LETTER,
    STOPPED
}
