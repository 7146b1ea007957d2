package dev.barid.platform.meter;

/** What the hub counts. */
public enum Measure {
    /** Requests to a provider, by how they ended. */
    CALLS,
    /** Parcels that came to need registering. */
    PARCELS_ARRIVED,
    /** Records of registrations, by how each ended. */
    PARCEL_RECORDS,
    /** Snapshots, by whether they were news. */
    PARCEL_UPDATES,
    TIME_TO_REGISTER,
    /** From a push's arrival until it is folded. */
    WEBHOOK_LAG,
    /** From a carrier's scan until the hub knows of it. */
    SCAN_AGE
}
