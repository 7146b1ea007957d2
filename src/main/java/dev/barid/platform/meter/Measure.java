package dev.barid.platform.meter;

/** What the hub counts. */
public enum Measure {
    /** Requests to a provider, by how they ended. */
    CALLS,
    /** Work that joined a lane's backlog. A campaign's deliveries are not counted, as all of them wait from its start. */
    ARRIVED,
    /** Deliveries, callbacks and records in the calls that a provider took or refused for good. */
    HANDED_OVER,
    /** From when a message was asked for until the call that the provider took left. */
    HAND_OVER_TIME,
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
