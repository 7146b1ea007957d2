package dev.barid.catalog;

/** What time alone brings about. Each is announced once for a shipment. */
public enum ShipmentDelay {
    /** The promised time has passed, and the parcel has not arrived. */
    LATE,
    /** The carrier has not scanned the parcel for the tenant's {@code shipment_stuck_after}. */
    STUCK
}
