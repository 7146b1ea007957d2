package dev.barid.shipment.model;

/** The state of the provider's record of a parcel, as far as the hub can tell. */
enum ProviderState {
    ABSENT,
    /** A registration call got no answer. */
    MAYBE,
    TRACKED,
    STOPPED,
    /** The record is an earlier parcel's and cannot be reused, so it must be deleted and registered again. */
    OBSOLETE
}
