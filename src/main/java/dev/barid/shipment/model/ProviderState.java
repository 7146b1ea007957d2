package dev.barid.shipment.model;

/** What the provider has of a parcel, as far as the hub can tell. */
public enum ProviderState {
    ABSENT,
    MAYBE,
    TRACKED,
    STOPPED,
    /** Its record is an earlier parcel's and cannot serve this one, so it is deleted and registered anew. */
    OBSOLETE
}
