package dev.barid.shipment;

/** What the provider has of a parcel, as far as the hub can tell. */
enum Presence {
    ABSENT,
    MAYBE,
    TRACKED,
    STOPPED
}
