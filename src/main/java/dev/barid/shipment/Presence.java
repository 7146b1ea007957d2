package dev.barid.shipment;

/** What the provider has of a parcel, as far as the hub can tell. */
enum Presence {
    ABSENT,
    MAYBE,
    TRACKED,
    STOPPED,
    /** Its record is an earlier parcel's and cannot serve this one, so it is deleted and registered anew. */
    OBSOLETE
}
