package dev.barid.provider;

/** What a receipt says, in the hub's words. */
public enum Report {
    /** A status that the hub does not know. It is kept and changes nothing. */
    UNMAPPED,
    /** With the provider or the carrier. */
    ACCEPTED,
    FAILED,
    DELIVERED,
    READ
}
