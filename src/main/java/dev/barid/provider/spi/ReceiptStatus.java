package dev.barid.provider.spi;

/** What a receipt says, in the hub's words. */
public enum ReceiptStatus {
    /** A status that the hub does not know. It is kept and changes nothing. */
    UNMAPPED,
    /** Understood, and no word on how far the message came: a complaint, a click, a machine's open. */
    NOTED,
    /** With the provider or the carrier. */
    ACCEPTED,
    FAILED,
    DELIVERED,
    READ;

    public boolean affectsState() {
        return this != UNMAPPED && this != NOTED;
    }
}
